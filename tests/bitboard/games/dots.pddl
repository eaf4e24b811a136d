; Dots and boxes: a turn that depends on the position.
(define (game dots) (:format 1) (:players a b) (:board 7 7) (:predicates (line ?c - cell) (box ?p - player ?c - cell))
 (:legend ("-" (line ?c)) ("A" (box a ?c)) ("B" (box b ?c)) ("."))
 (:derived (closes ?c ?x - cell) (and (beside ?c ?x) (= (mod (file ?x) 2) 0) (= (mod (rank ?x) 2) 0) (= (count
     (?y - cell) (and (beside ?x ?y) (line ?y))) 3)))
 (:action draw :parameters (?c - cell) :precondition (and (= (mod (+ (file ?c) (rank ?c)) 2) 1) (not (line ?c)))
  :effect (and (line ?c) (forall (?x - cell) (when (closes ?c ?x) (and (box mover ?x) (turn mover))))))
 (:end (stuck) (highest (?p - player) (count (?c - cell) (box ?p ?c)))))
