; Go without ko or passing: a recursive fact of two cells, and a recursive invariant.
(define (game atari) (:format 1) (:players black white) (:board 7 7)
 (:predicates (at ?p - player ?c - cell))
 (:legend ("B" (at black ?c)) ("W" (at white ?c)) ("."))
 (:derived (empty ?c - cell) (not (or (at black ?c) (at white ?c))))
 (:derived (free ?p - player ?c - cell) (and (at ?p ?c) (exists (?b - cell) (and (beside ?c ?b) (or (empty ?b)
     (free ?p ?b))))))
 (:derived (free-without ?p - player ?c ?x - cell) (and (at ?p ?c) (exists (?b - cell) (and (beside ?c ?b)
     (not (= ?b ?x)) (or (empty ?b) (free-without ?p ?b ?x))))))
 (:action put :parameters (?c - cell) :precondition (empty ?c)
   :effect (and (at mover ?c) (forall (?x - cell) (when (and (at opponent ?x) (not
       (free-without opponent ?x ?c))) (not (at opponent ?x))))))
 (:invariant no-suicide (forall (?c - cell) (imply (at mover ?c) (free mover ?c))))
 (:end (stuck) (wins opponent)))
