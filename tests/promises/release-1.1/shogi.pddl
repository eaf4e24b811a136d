; Shogi, with USI's moves and positions. A fourth repetition is a draw: perpetual check and impasse are left out.
(define (game shogi) (:format 1)
  (:title "Shogi")
  (:about "Leave the other player with no legal move to win."
          "A piece that you capture is yours to drop on an empty square, as in P*5e."
          "A piece may be promoted when it moves into, in or out of the three far ranks, as in 8h2b+.")
  (:players black white)
  (:board 9 9 :origin top :files "987654321" :ranks "abcdefghi")
  (:types kind - object spare - kind)
  (:constants r b g s n l p - spare k - kind)
  (:predicates (at ?p - player ?k - kind ?c - cell) (promoted ?c - cell))
  (:functions (held ?p - player ?k - spare) - (range 0 18) (forward ?p - player) - (range -1 1))
  (:timeless (= (forward black) -1) (= (forward white) 1))
  (:legend ("K" :picture "玉" (at black k ?c)) ("k" :picture "王" (at white k ?c))
           ("R" :picture "飛" (at black r ?c)) ("r" :picture "飛" (at white r ?c))
           ("B" :picture "角" (at black b ?c)) ("b" :picture "角" (at white b ?c))
           ("G" :picture "金" (at black g ?c)) ("g" :picture "金" (at white g ?c))
           ("S" :picture "銀" (at black s ?c)) ("s" :picture "銀" (at white s ?c))
           ("N" :picture "桂" (at black n ?c)) ("n" :picture "桂" (at white n ?c))
           ("L" :picture "香" (at black l ?c)) ("l" :picture "香" (at white l ?c))
           ("P" :picture "歩" (at black p ?c)) ("p" :picture "歩" (at white p ?c))
           ("+R" :picture "龍" (at black r ?c) (promoted ?c)) ("+r" :picture "龍" (at white r ?c) (promoted ?c))
           ("+B" :picture "馬" (at black b ?c) (promoted ?c)) ("+b" :picture "馬" (at white b ?c) (promoted ?c))
           ("+S" :picture "全" (at black s ?c) (promoted ?c)) ("+s" :picture "全" (at white s ?c) (promoted ?c))
           ("+N" :picture "圭" (at black n ?c) (promoted ?c)) ("+n" :picture "圭" (at white n ?c) (promoted ?c))
           ("+L" :picture "杏" (at black l ?c) (promoted ?c)) ("+l" :picture "杏" (at white l ?c) (promoted ?c))
           ("+P" :picture "と" (at black p ?c) (promoted ?c)) ("+p" :picture "と" (at white p ?c) (promoted ?c))
           ("."))
  (:init (diagram "lnsgkgsnl"
                  ".r.....b."
                  "ppppppppp"
                  "........."
                  "........."
                  "........."
                  "PPPPPPPPP"
                  ".B.....R."
                  "LNSGKGSNL"))
  (:fen (board) (turn "b" "w")
        (hand ("R" (held black r)) ("B" (held black b)) ("G" (held black g)) ("S" (held black s))
              ("N" (held black n)) ("L" (held black l)) ("P" (held black p))
              ("r" (held white r)) ("b" (held white b)) ("g" (held white g)) ("s" (held white s))
              ("n" (held white n)) ("l" (held white l)) ("p" (held white p)))
        (move-number :plies))

  (:derived (owns ?p - player ?c - cell) (exists (?k - kind) (at ?p ?k ?c)))
  (:derived (empty ?c - cell) (not (or (owns black ?c) (owns white ?c))))
  (:derived (ranks-left ?p - player ?c - cell) - number (if (= ?p black) (- (rank ?c) 1) (- 9 (rank ?c))))
  (:derived (in-zone ?p - player ?c - cell) (< (ranks-left ?p ?c) 3))
  (:derived (stranded ?p - player ?k - kind ?c - cell)
    (or (and (or (= ?k p) (= ?k l)) (= (ranks-left ?p ?c) 0)) (and (= ?k n) (< (ranks-left ?p ?c) 2))))

  (:derived (slides ?a - cell ?d - direction ?b - cell)
    (and (ray ?a ?d ?b) (forall (?c - cell) (imply (between ?a ?c ?b) (empty ?c)))))
  (:derived (advances ?p - player ?a ?b - cell) (exists (?dx - (range -1 1)) (leap ?a ?dx (forward ?p) ?b)))
  (:derived (goes ?p - player ?k - kind ?a ?b - cell)
    (or (and (= ?k r) (or (slides ?a north ?b) (slides ?a east ?b) (slides ?a south ?b) (slides ?a west ?b)))
        (and (= ?k b) (or (slides ?a northeast ?b) (slides ?a southeast ?b)
                          (slides ?a southwest ?b) (slides ?a northwest ?b)))
        (and (or (= ?k k) (and (= ?k r) (promoted ?a))) (cornerwise ?a ?b))
        (and (or (= ?k k) (and (= ?k b) (promoted ?a))) (beside ?a ?b))
        (and (or (= ?k g) (and (promoted ?a) (or (= ?k s) (= ?k n) (= ?k l) (= ?k p))))
             (or (beside ?a ?b) (advances ?p ?a ?b)))
        (and (not (promoted ?a))
             (or (and (= ?k s) (or (cornerwise ?a ?b) (advances ?p ?a ?b)))
                 (and (= ?k n) (or (leap ?a -1 (* 2 (forward ?p)) ?b) (leap ?a 1 (* 2 (forward ?p)) ?b)))
                 (and (= ?k l) (slides ?a (if (= ?p black) south north) ?b))
                 (and (= ?k p) (leap ?a 0 (forward ?p) ?b))))))
  (:derived (checks ?p - player ?k - kind ?a - cell)
    (exists (?throne - cell) (and (at (next ?p) k ?throne) (at ?p ?k ?a) (goes ?p ?k ?a ?throne))))
  (:derived (in-check ?p - player) (exists (?k - kind ?a - cell) (checks (next ?p) ?k ?a)))
  (:derived (pawn-in-file ?p - player ?c - cell)
    (exists (?a - cell) (and (at ?p p ?a) (not (promoted ?a)) (or (ray ?a north ?c) (ray ?a south ?c)))))

  (:action move
    :parameters (?k - kind ?from ?to - cell ?promotes - (range 0 1))
    :notation (?from ?to (when (= ?promotes 1) "+"))
    :precondition
    (and (says (at mover ?k ?from) "you have no piece on " ?from)
         (says (goes mover ?k ?from ?to) "that piece cannot reach " ?to)
         (says (not (owns mover ?to)) "you already have a piece on " ?to)
         (says (imply (= ?promotes 1) (not (or (promoted ?from) (= ?k k) (= ?k g)))) "that piece cannot be promoted")
         (says (imply (= ?promotes 1) (or (in-zone mover ?from) (in-zone mover ?to)))
               "a piece is promoted only in the three far ranks")
         (says (imply (and (= ?promotes 0) (not (promoted ?from))) (not (stranded mover ?k ?to)))
               "that piece could never move again, so it must be promoted"))
    :effect (and (not (at mover ?k ?from)) (at mover ?k ?to) (not (promoted ?from)) (not (promoted ?to))
                 (when (or (promoted ?from) (= ?promotes 1)) (promoted ?to))
                 (forall (?taken - spare)
                   (when (at opponent ?taken ?to)
                     (and (not (at opponent ?taken ?to)) (increase (held mover ?taken) 1))))))
  (:action drop
    :parameters (?k - spare ?to - cell)
    :notation ((upper ?k) "*" ?to)
    :precondition (and (says (> (held mover ?k) 0) "you have no " (upper ?k) " in hand")
                       (says (empty ?to) "a piece must be dropped on an empty square")
                       (says (not (stranded mover ?k ?to)) "that piece could never move from there")
                       (says (not (and (= ?k p) (pawn-in-file mover ?to))) "you already have a pawn on that file"))
    :effect (and (at mover ?k ?to) (decrease (held mover ?k) 1))
    :leaves (says (not (and (exists (?a - cell) (and (checks opponent p ?a) (not (promoted ?a)))) (stuck)))
                  "a dropped pawn may not give mate"))

  (:invariant king-is-safe
    (says (not (in-check mover)) "your king would be in check"
          (when (exists (?k - kind ?a - cell) (checks opponent ?k ?a)) " from " ?a)))
  (:notice check (in-check mover) "Check")
  (:draw hands (?p - player ?k - spare) (and)
    (hand ?p (held ?p ?k) (when (= ?p black) (upper ?k)) (when (= ?p white) ?k)))

  (:valid at-most-one-king-each (forall (?p - player) (<= (count (?c - cell) (at ?p k ?c)) 1)))
  (:valid at-most-eighteen-of-a-kind
    (forall (?k - spare) (<= (+ (count (?p - player ?c - cell) (at ?p ?k ?c)) (held black ?k) (held white ?k)) 18)))
  (:valid waiting-side-not-in-check (not (in-check opponent)))

  (:end (says (stuck) mover " has no legal move") (wins opponent))
  (:match (says (>= (repeats) 4) "the position has arisen four times") (draw)))
