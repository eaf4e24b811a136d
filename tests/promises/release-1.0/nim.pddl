; Nim, on heaps of 1, 3, 5, ... A move takes any number from one heap, and taking the last wins.
(define (game nim) (:format 1)
  (:settings (heaps 4 (range 1 16)))
  (:players first second)
  (:types heap - (range 1 heaps) amount - (range 0 (- (* 2 heaps) 1)))
  (:functions (size ?h - heap) - amount)
  (:init (forall (?h - heap) (assign (size ?h) (- (* 2 ?h) 1))))

  (:action take
    :parameters (?h - heap ?n - amount)
    :notation (?h ":" ?n)
    :precondition (and (>= ?n 1) (<= ?n (size ?h)))
    :effect (decrease (size ?h) ?n))

  (:valid no-heap-has-grown (forall (?h - heap) (< (size ?h) (* 2 ?h))))

  (:end (stuck) (wins opponent)))
