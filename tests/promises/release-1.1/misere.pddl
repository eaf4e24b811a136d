(define (game misere) (:format 1) (:extends "../release-1.0/nim.pddl")
  (:change :settings (heaps 2))
  (:replace :end (stuck) (wins mover)))
