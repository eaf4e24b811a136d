; A rover drives between sites on a battery, which it can charge only in the sun.
(define (domain rover)
  (:requirements :typing :numeric-fluents)
  (:types site)
  (:predicates (at ?s - site) (sunny ?s - site) (sampled ?s - site))
  (:functions (charge) (capacity) (distance ?from ?to - site) (hours))

  (:action drive
    :parameters (?from ?to - site)
    :precondition (and (at ?from) (>= (charge) (* 0.4 (distance ?from ?to))))
    :effect (and (not (at ?from)) (at ?to)
                 (decrease (charge) (* 0.4 (distance ?from ?to)))
                 (increase (hours) (/ (distance ?from ?to) 5))))

  (:action bask
    :parameters (?s - site)
    :precondition (and (at ?s) (sunny ?s))
    :effect (and (assign (charge) (capacity)) (increase (hours) (- (capacity) (charge)))))

  (:action sample
    :parameters (?s - site)
    :precondition (and (at ?s) (>= (charge) 0.5))
    :effect (and (sampled ?s) (decrease (charge) 0.5))))
