; International draughts, by the rules of the FMJD. Of its draws, those for endings with few pieces are left out.
(define (game international-draughts) (:format 1)
  (:title "International draughts")
  (:about "Leave the other player with no move to win."
          "Men step forwards and capture both ways, and kings move any distance."
          "You must capture if you can, and take as many pieces as you can.")
  (:players white black)
  ; Only the dark squares are cells, so only diagonals step, and `index` gives the usual numbers.
  (:board 10 10 :where (= (mod (+ (file ?c) (rank ?c)) 2) 0))
  ; A piece that is jumped stays until the move ends. It blocks the way, and cannot be jumped again.
  (:predicates (piece ?p - player ?c - cell) (king ?c - cell) (jumped ?c - cell) (forward ?p - player ?d - direction))
  (:timeless (forward white northeast) (forward white northwest)
             (forward black southeast) (forward black southwest))
  (:legend ("w" (piece white ?c)) ("W" :picture "♛" (piece white ?c) (king ?c))
           ("b" (piece black ?c)) ("B" :picture "♛" (piece black ?c) (king ?c)) ("."))
  (:init (forall (?c - cell) (and (when (<= (rank ?c) 4) (piece white ?c))
                                  (when (>= (rank ?c) 7) (piece black ?c)))))
  (:fen (pdn ("W" "w" "W") ("B" "b" "B")))

  (:derived (empty ?c - cell) (not (or (piece black ?c) (piece white ?c))))
  (:derived (far ?p - player ?c - cell) (= (rank ?c) (if (= ?p white) 10 1)))
  (:derived (flies ?a - cell ?d - direction ?b - cell)
    (and (ray ?a ?d ?b) (forall (?c - cell) (imply (between ?a ?c ?b) (empty ?c)))))
  (:derived (jumps ?p - player ?from ?over ?to - cell)
    (and (piece ?p ?from) (piece (next ?p) ?over) (not (jumped ?over)) (empty ?to)
         (exists (?d - direction)
           (or (and (step ?from ?d ?over) (step ?over ?d ?to))
               (and (king ?from) (flies ?from ?d ?over) (flies ?over ?d ?to))))))
  (:derived (can-jump ?p - player ?from - cell) (exists (?over ?to - cell) (jumps ?p ?from ?over ?to)))
  (:derived (pieces ?p - player) - number (count (?c - cell) (piece ?p ?c)))

  (:action slide
    :parameters (?from ?to - cell)
    :notation ((index ?from) "-" (index ?to))
    :precondition (and (says (piece mover ?from) "you have no piece on " (index ?from))
                       (says (exists (?d - direction) (or (and (forward mover ?d) (step ?from ?d ?to))
                                                          (and (king ?from) (flies ?from ?d ?to))))
                             "the piece on " (index ?from) " cannot reach " (index ?to))
                       (says (empty ?to) "square " (index ?to) " is taken")
                       (says (not (exists (?c - cell) (can-jump mover ?c))) "you must capture"
                             (when (exists (?c - cell) (can-jump mover ?c)) " with the piece on " (index ?c))))
    :effect (and (not (piece mover ?from)) (not (king ?from)) (piece mover ?to)
                 (when (or (king ?from) (far mover ?to)) (king ?to))
                 (when (not (king ?from)) (progress))))
  (:action capture
    :parameters (?from - cell)
    :notation ((index ?from))
    :routes merged
    :precondition (and (says (piece mover ?from) "you have no piece on " (index ?from))
                       (says (can-jump mover ?from) "the piece on " (index ?from) " has nothing to capture"))
    :effect (and (progress) (then (leg ?from))))
  (:step leg
    :parameters (?from ?over ?to - cell)
    :notation ("x" (index ?to))
    :prompt ("jump on from " (index ?from))
    :precondition (says (jumps mover ?from ?over ?to) "no capture leads from " (index ?from) " to " (index ?to))
    :effect (and (not (piece mover ?from)) (not (king ?from)) (piece mover ?to) (when (king ?from) (king ?to))
                 (jumped ?over))
    ; A man is crowned only if the move ends on the far row.
    :after (and (when (can-jump mover ?to) (then (leg ?to)))
                (when (not (can-jump mover ?to))
                  (and (when (far mover ?to) (king ?to))
                       (forall (?c - cell)
                         (when (jumped ?c) (and (not (jumped ?c)) (not (piece opponent ?c)) (not (king ?c)))))))))

  (:best longest-capture (- (pieces opponent)) "you must capture as many pieces as you can")
  (:score pieces (?p - player) (pieces ?p))

  (:valid men-are-crowned (forall (?p - player ?c - cell) (imply (and (piece ?p ?c) (far ?p ?c)) (king ?c))))
  (:valid no-move-is-under-way (not (exists (?c - cell) (jumped ?c))))

  (:end (says (stuck) mover " has no move") (wins opponent))
  (:match (says (>= (repeats) 3) "the position has arisen three times") (draw))
  (:match (says (>= (quiet-plies) 50) "only kings have moved for 25 moves each, with no capture") (draw)))
