; Ataxx: effects on the neighbours of a cell, and `can`.
(define (game ataxx) (:format 1) (:players x o) (:board 7 7) (:types off - (range -2 2))
 (:predicates (at ?p - player ?c - cell))
 (:legend ("X" (at x ?c)) ("O" (at o ?c)) ("."))
 (:init (at x a7) (at x g1) (at o a1) (at o g7))
 (:derived (empty ?c - cell) (not (or (at x ?c) (at o ?c))))
 (:derived (near ?a ?b - cell) (or (beside ?a ?b) (cornerwise ?a ?b)))
 (:action grow :parameters (?to - cell) :precondition (and (empty ?to) (exists (?a - cell) (and (at mover ?a)
     (near ?a ?to))))
   :effect (and (at mover ?to) (forall (?c - cell) (when (and (near ?c ?to) (at opponent ?c)) (and (not
       (at opponent ?c)) (at mover ?c))))))
 (:action jump :parameters (?from ?to - cell) :precondition (and (at mover ?from) (empty ?to) (not
     (near ?from ?to)) (exists (?i ?j - off) (leap ?from ?i ?j ?to)))
   :effect (and (not (at mover ?from)) (at mover ?to) (forall (?c - cell) (when (and (near ?c ?to)
       (at opponent ?c)) (and (not (at opponent ?c)) (at mover ?c))))))
 (:action pass :precondition (and (not (can (grow))) (not (can (jump)))))
 (:end (or (not (exists (?c - cell) (empty ?c))) (not (exists (?c - cell) (at mover ?c)))) (highest
     (?p - player) (count (?c - cell) (at ?p ?c)))))
