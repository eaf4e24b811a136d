; One player rolls a die under a cup, and stakes one chip or two on its being a 5 or a 6. The other must guess whether two
; is a bluff.
(define (game bluff) (:format 1)
  (:players roller doubter)
  (:predicates (raised) (settled) (folded))
  (:functions (die) - (range 0 6))

  (:chance roll
    :parameters (?pips - (range 1 6))
    :seen-by (?v (= ?v roller))
    :precondition (= (die) 0)
    :effect (assign (die) ?pips))
  (:secret (die) :seen-by (?v (or (= ?v roller) (and (settled) (not (folded))))))

  (:action show :precondition (not (raised)) :effect (settled))
  (:action raise :precondition (not (raised)) :effect (raised))
  (:action call :precondition (raised) :effect (settled))
  (:action fold :precondition (raised) :effect (and (settled) (folded)))

  (:derived (winnings) - number
    (if (folded) 1 (* (if (raised) 2 1) (if (>= (die) 5) 1 -1))))
  (:end (settled) (pays (?p - player) (if (= ?p roller) (winnings) (- (winnings))))))
