; Pig, with one die. A player rolls as often as they dare, adding to the turn's total, and then holds to add that to
; their score. A 1 loses the turn's total and passes the turn. A turn begins with a roll, and reaching the target wins
; at once, without a hold.
(define (game pig) (:format 1)
  (:title "Pig")
  (:about "Roll the die as often as you dare, then hold to keep what you have rolled."
          "A 1 loses the turn's total. Who reaches the target first wins.")
  (:settings (target 100 (range 1 1000)))
  (:players first second)
  (:predicates (rolling))
  (:functions (score ?p - player) (total) - (range 0 (+ target 5)))

  (:action roll
    :effect (and (rolling) (turn mover)))
  (:chance die
    :parameters (?pips - (range 1 6))
    :precondition (says (rolling) "the die has not been rolled")
    :effect (and (not (rolling))
                 (when (> ?pips 1) (increase (total) ?pips))
                 (when (= ?pips 1) (and (assign (total) 0) (turn opponent)))))
  (:action hold
    :precondition (says (> (total) 0) "you must roll before you can hold")
    :effect (and (increase (score mover) (total)) (assign (total) 0)))

  (:score score (?p - player) (score ?p))

  (:valid nobody-plays-on-after-winning (forall (?p - player) (< (score ?p) target)))
  (:valid the-total-is-within-one-roll (<= (+ (score mover) (total)) (+ target 5)))

  (:end (says (>= (+ (score mover) (total)) target) mover " has reached " target) (wins mover)))
