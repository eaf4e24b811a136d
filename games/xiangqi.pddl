; Xiangqi, or Chinese chess. A third repetition is a draw: the rules on perpetual check and chase are left out.
(define (game xiangqi) (:format 1)
  (:title "Xiangqi")
  (:about "Leave the other general with no legal move to win."
          "Generals and advisors stay in the palace, and elephants on their own side of the river."
          "A cannon captures by jumping over one piece, and the generals may not face each other.")
  (:players red black)
  (:board 9 10)
  (:types kind)
  (:constants general advisor elephant horse chariot cannon soldier - kind)
  (:predicates (at ?p - player ?k - kind ?c - cell) (home ?p - player ?c - cell) (palace ?p - player ?c - cell)
               (straight ?d - direction))
  (:functions (forward ?p - player) - direction)
  (:timeless (= (forward red) north) (= (forward black) south)
             (straight north) (straight south) (straight east) (straight west)
             (forall (?c - cell) (and (when (<= (rank ?c) 5) (home red ?c)) (when (>= (rank ?c) 6) (home black ?c))))
             (forall (?file - (range 4 6) ?rank - (range 1 3))
               (and (palace red (cell ?file ?rank)) (palace black (cell ?file (+ ?rank 7))))))
  (:legend ("K" :picture "帥" (at red general ?c)) ("k" :picture "將" (at black general ?c))
           ("A" :picture "仕" (at red advisor ?c)) ("a" :picture "士" (at black advisor ?c))
           ("B" :picture "相" (at red elephant ?c)) ("b" :picture "象" (at black elephant ?c))
           ("N" :picture "傌" (at red horse ?c)) ("n" :picture "馬" (at black horse ?c))
           ("R" :picture "俥" (at red chariot ?c)) ("r" :picture "車" (at black chariot ?c))
           ("C" :picture "炮" (at red cannon ?c)) ("c" :picture "砲" (at black cannon ?c))
           ("P" :picture "兵" (at red soldier ?c)) ("p" :picture "卒" (at black soldier ?c)) ("."))
  (:init (diagram "rnbakabnr"
                  "........."
                  ".c.....c."
                  "p.p.p.p.p"
                  "........."
                  "........."
                  "P.P.P.P.P"
                  ".C.....C."
                  "........."
                  "RNBAKABNR"))
  ; The two empty fields stand where chess has its castling and en passant.
  (:fen (board) (turn "w" "b") (flags) (flags) (quiet-plies) (move-number))

  (:derived (owns ?p - player ?c - cell) (exists (?k - kind) (at ?p ?k ?c)))
  (:derived (empty ?c - cell) (not (or (owns red ?c) (owns black ?c))))
  (:derived (slides ?a - cell ?d - direction ?b - cell)
    (and (ray ?a ?d ?b) (forall (?c - cell) (imply (between ?a ?c ?b) (empty ?c)))))
  (:derived (open ?a ?b - cell) (exists (?d - direction) (and (straight ?d) (slides ?a ?d ?b))))
  (:derived (screened ?a ?b - cell)
    (exists (?d - direction ?screen - cell)
      (and (straight ?d) (slides ?a ?d ?screen) (not (empty ?screen)) (slides ?screen ?d ?b))))
  (:derived (goes ?p - player ?k - kind ?a ?b - cell)
    (or (and (= ?k general) (beside ?a ?b) (palace ?p ?b))
        (and (= ?k advisor) (cornerwise ?a ?b) (palace ?p ?b))
        (and (= ?k elephant) (home ?p ?b)
             (exists (?d - direction ?eye - cell)
               (and (not (straight ?d)) (step ?a ?d ?eye) (step ?eye ?d ?b) (empty ?eye))))
        (and (= ?k horse)
             (exists (?leg - cell) (and (beside ?a ?leg) (cornerwise ?leg ?b) (not (beside ?a ?b)) (empty ?leg))))
        (and (= ?k chariot) (open ?a ?b))
        (and (= ?k cannon) (or (and (open ?a ?b) (empty ?b)) (and (screened ?a ?b) (not (empty ?b)))))
        (and (= ?k soldier) (or (step ?a (forward ?p) ?b)
                                (and (not (home ?p ?a)) (or (step ?a east ?b) (step ?a west ?b)))))))
  (:derived (checks ?p - player ?k - kind ?a - cell)
    (exists (?g - cell) (and (at (next ?p) general ?g) (at ?p ?k ?a) (goes ?p ?k ?a ?g))))
  (:derived (in-check ?p - player) (exists (?k - kind ?a - cell) (checks (next ?p) ?k ?a)))
  (:derived (generals-face)
    (exists (?a ?b - cell) (and (at red general ?a) (at black general ?b) (slides ?a north ?b))))

  (:action move
    :parameters (?k - kind ?from ?to - cell)
    :notation (?from ?to) :reads (?from (maybe "-" "x") ?to (maybe "+" "#"))
    :precondition (and (says (at mover ?k ?from) "you have no piece on " ?from)
                       (says (goes mover ?k ?from ?to) "the " ?k " on " ?from " cannot reach " ?to)
                       (says (not (owns mover ?to)) "you already have a piece on " ?to))
    :effect (and (not (at mover ?k ?from)) (at mover ?k ?to)
                 (forall (?taken - kind) (not (at opponent ?taken ?to)))
                 (when (owns opponent ?to) (progress))))

  (:invariant general-is-safe
    (says (not (in-check mover)) "your general would be in check"
          (when (exists (?k - kind ?a - cell) (checks opponent ?k ?a)) " from the " ?k " on " ?a)))
  (:invariant generals-do-not-face (says (not (generals-face)) "the generals would face each other"))
  (:notice check (in-check mover) "Check")

  (:valid one-general-in-each-palace
    (forall (?p - player) (and (= (count (?c - cell) (at ?p general ?c)) 1)
                               (exists (?c - cell) (and (at ?p general ?c) (palace ?p ?c))))))
  (:valid waiting-side-not-in-check (not (or (in-check opponent) (generals-face))))

  (:draw river (?c - cell) (= (rank ?c) 5) (side ?c north))
  (:draw palaces (?p - player ?c ?b - cell ?d - direction)
    (and (palace ?p ?c) (step ?c ?d ?b) (beside ?c ?b) (not (palace ?p ?b))) (side ?c ?d))

  (:end (says (stuck) mover " has no legal move") (wins opponent))
  (:match (says (>= (repeats) 3) "the position has arisen three times") (draw))
  (:match (says (>= (quiet-plies) 120) "sixty moves each have passed without a capture") (draw)))
