; Chomp: an effect that compares coordinates.
(define (game chomp) (:format 1) (:players a b) (:board 9 7) (:predicates (gone ?c - cell)) (:legend ("."
    (gone ?c)) ("#"))
 (:action bite :parameters (?c - cell) :precondition (not (gone ?c))
  :effect (forall (?x - cell) (when (and (>= (file ?x) (file ?c)) (>= (rank ?x) (rank ?c))) (gone ?x))))
 (:end (gone a1) (wins mover)))
