; The 8-puzzle: slide a tile into the gap, until the tiles read 1 to 8 with the gap last.
; It starts 31 moves from there, which is as far as any position can be.
(define (game puzzle8) (:format 1)
  (:players solver)
  (:board 3 3)
  (:functions (tile ?c - cell) - (range 0 8))
  (:legend ("." (= (tile ?c) 0)) ((tile ?c)))
  (:init (diagram "867"
                  "254"
                  "3.1"))

  (:action slide
    :parameters (?from ?to - cell)
    :notation ((tile ?from))
    :precondition (and (= (tile ?to) 0) (beside ?from ?to))
    :effect (and (assign (tile ?to) (tile ?from)) (assign (tile ?from) 0)))

  (:valid each-tile-once (forall (?n - (range 0 8)) (= (count (?c - cell) (= (tile ?c) ?n)) 1)))

  (:end (forall (?c - cell) (= (tile ?c) (mod (index ?c) 9))) (wins solver)))
