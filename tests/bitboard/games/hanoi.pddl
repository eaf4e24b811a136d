; The tower of Hanoi: functions as arguments, and no board.
(define (game hanoi) (:format 1) (:players solver) (:types disc - (range 1 10) peg - (range 1 3)) (:functions
    (on ?d - disc) - peg)
 (:derived (clear ?d - disc ?p - peg) (forall (?e - disc) (imply (< ?e ?d) (not (= (on ?e) ?p)))))
 (:action shift :parameters (?d - disc ?p - peg) :notation (?d ">" ?p) :precondition (and (not (= (on ?d) ?p))
     (clear ?d (on ?d)) (clear ?d ?p)) :effect (assign (on ?d) ?p))
 (:end (forall (?d - disc) (= (on ?d) 3)) (wins solver)))
