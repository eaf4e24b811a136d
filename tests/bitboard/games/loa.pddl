; Lines of Action: a number of pieces counted for each cell, and a flood.
(define (game loa) (:format 1) (:players black white) (:board 8 8) (:types len - (range 1 7))
 (:predicates (at ?p - player ?c - cell))
 (:legend ("B" (at black ?c)) ("W" (at white ?c)) ("."))
 (:init (diagram ".BBBBBB." "W......W" "W......W" "W......W" "W......W" "W......W" "W......W" ".BBBBBB."))
 (:derived (full ?c - cell) (or (at black ?c) (at white ?c)))
 (:derived (first ?p - player ?c - cell) (and (at ?p ?c) (not (exists (?b - cell) (and (at ?p ?b) (<
     (index ?b) (index ?c)))))))
 (:derived (conn ?p - player ?c - cell) (and (at ?p ?c) (or (first ?p ?c) (exists (?b - cell) (and (or
     (beside ?b ?c) (cornerwise ?b ?c)) (conn ?p ?b))))))
 (:derived (done ?p - player) (forall (?c - cell) (imply (at ?p ?c) (conn ?p ?c))))
 (:action go :parameters (?from ?to - cell)
  :precondition (and (at mover ?from) (not (at mover ?to))
    (exists (?d - direction) (and (ray ?from ?d ?to)
      (= (+ 1 (count (?x - cell) (between ?from ?x ?to)))
         (+ 1 (count (?x - cell) (and (full ?x) (or (ray ?from ?d ?x) (ray ?x ?d ?from))))))))
    (forall (?x - cell) (imply (between ?from ?x ?to) (not (at opponent ?x)))))
  :effect (and (not (at mover ?from)) (not (at opponent ?to)) (at mover ?to)))
 (:end (done opponent) (wins opponent)) (:end (done mover) (wins mover)))
