; The Game of the Amazons, from the standard start, White first. An amazon moves like a chess queen, and then
; shoots an arrow the same way, which blocks its cell for good. Nothing is captured. Who cannot move has lost.
(define (game amazons) (:format 1)
  (:players white black)
  (:board 10 10)
  (:predicates (amazon ?p - player ?c - cell) (arrow ?c - cell))
  (:legend ("W" :picture "♛" (amazon white ?c)) ("B" :picture "♛" (amazon black ?c)) ("x" (arrow ?c)) ("."))
  (:init (amazon white a4) (amazon white d1) (amazon white g1) (amazon white j4)
         (amazon black a7) (amazon black d10) (amazon black g10) (amazon black j7))

  (:derived (empty ?c - cell) (not (or (amazon white ?c) (amazon black ?c) (arrow ?c))))
  (:derived (reaches ?a ?b - cell)
    (and (exists (?d - direction) (ray ?a ?d ?b)) (empty ?b)
         (forall (?x - cell) (imply (between ?a ?x ?b) (empty ?x)))))

  (:action go
    :parameters (?from ?to - cell)
    :notation (?from "-" ?to) :reads (?from ?to)
    :precondition (and (amazon mover ?from) (reaches ?from ?to))
    :effect (and (not (amazon mover ?from)) (amazon mover ?to) (then (shoot ?to))))
  (:step shoot
    :parameters (?from ?at - cell)
    :notation ("/" ?at)
    :precondition (reaches ?from ?at)
    :effect (arrow ?at))

  (:valid four-amazons-each (forall (?p - player) (= (count (?c - cell) (amazon ?p ?c)) 4)))
  (:valid one-arrow-a-turn
    (or (and (= mover white) (= (mod (count (?c - cell) (arrow ?c)) 2) 0))
        (and (= mover black) (= (mod (count (?c - cell) (arrow ?c)) 2) 1))))

  (:end (stuck) (wins opponent)))
