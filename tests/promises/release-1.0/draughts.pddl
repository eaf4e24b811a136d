; English draughts, or checkers. Men move and jump forwards, kings both ways, and neither flies.
; A jump is compulsory and must be carried through, but need not be the longest. Who cannot move has lost.
; A played game is drawn by a third repetition, or by 40 moves each with no jump and no move of a man.
(define (game draughts) (:format 1)
  (:players black white)
  ; Only the dark squares are cells, so only diagonals step, and `index` gives the usual numbers.
  (:board 8 8 :where (= (mod (+ (file ?c) (rank ?c)) 2) 0))
  (:predicates (piece ?p - player ?c - cell) (king ?c - cell) (forward ?p - player ?d - direction))
  (:timeless (forward white northeast) (forward white northwest)
             (forward black southeast) (forward black southwest))
  (:legend ("b" (piece black ?c)) ("B" :picture "♛" (piece black ?c) (king ?c))
           ("w" (piece white ?c)) ("W" :picture "♛" (piece white ?c) (king ?c)) ("."))
  (:init (forall (?c - cell) (and (when (<= (rank ?c) 3) (piece white ?c))
                                  (when (>= (rank ?c) 6) (piece black ?c)))))

  (:derived (empty ?c - cell) (not (or (piece black ?c) (piece white ?c))))
  (:derived (far ?p - player ?c - cell)
    (or (and (= ?p white) (= (rank ?c) 8)) (and (= ?p black) (= (rank ?c) 1))))
  (:derived (heads ?p - player ?c - cell ?d - direction)
    (and (piece ?p ?c) (or (king ?c) (forward ?p ?d))))

  (:action slide
    :parameters (?from ?to - cell)
    :notation ((index ?from) "-" (index ?to))
    :precondition (and (exists (?d - direction) (and (heads mover ?from ?d) (step ?from ?d ?to)))
                       (empty ?to) (not (can (jump))))
    :effect (and (not (piece mover ?from)) (not (king ?from)) (piece mover ?to)
                 (when (or (king ?from) (far mover ?to)) (king ?to))
                 (when (not (king ?from)) (progress))))
  (:action jump
    :parameters (?from - cell)
    :notation ((index ?from))
    :precondition (and (piece mover ?from) (can (leg ?from)))
    :effect (and (progress) (then (leg ?from))))
  (:step leg
    :parameters (?from ?over ?to - cell)
    :notation ("x" (index ?to))
    :precondition (and (exists (?d - direction)
                         (and (heads mover ?from ?d) (step ?from ?d ?over) (step ?over ?d ?to)))
                       (piece opponent ?over) (empty ?to))
    :effect (and (not (piece mover ?from)) (not (king ?from)) (piece mover ?to)
                 (not (piece opponent ?over)) (not (king ?over))
                 (when (or (king ?from) (far mover ?to)) (king ?to))
                 ; Crowning ends the move.
                 (when (or (king ?from) (not (far mover ?to))) (then (leg ?to)))))

  (:valid men-are-crowned (forall (?p - player ?c - cell) (imply (and (piece ?p ?c) (far ?p ?c)) (king ?c))))
  (:valid at-most-twelve-each (forall (?p - player) (<= (count (?c - cell) (piece ?p ?c)) 12)))
  (:valid last-to-move-has-a-piece (exists (?c - cell) (piece opponent ?c)))

  (:end (stuck) (wins opponent))
  (:match (or (>= (repeats) 3) (>= (quiet-plies) 80)) (draw)))
