; A ferry with room for one car sails between ports.
(define (domain ferry)
  (:requirements :typing :negative-preconditions :action-costs)
  (:types car port)
  (:predicates (ferry-at ?p - port) (at ?c - car ?p - port) (aboard ?c - car) (full))
  (:functions (total-cost) (distance ?from ?to - port))
  (:action sail
    :parameters (?from ?to - port)
    :precondition (ferry-at ?from)
    :effect (and (not (ferry-at ?from)) (ferry-at ?to) (increase (total-cost) (distance ?from ?to))))
  (:action board
    :parameters (?c - car ?p - port)
    :precondition (and (ferry-at ?p) (at ?c ?p) (not (full)))
    :effect (and (not (at ?c ?p)) (aboard ?c) (full) (increase (total-cost) 1)))
  (:action land
    :parameters (?c - car ?p - port)
    :precondition (and (ferry-at ?p) (aboard ?c))
    :effect (and (not (aboard ?c)) (not (full)) (at ?c ?p) (increase (total-cost) 1))))
