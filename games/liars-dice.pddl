; One round of Liar's dice, with a die each. A bid says that at least so many of the two dice show a face, and the top
; face counts as any. Bids rise by count and then by face. Calling the other a liar ends the round.
(define (game liars-dice) (:format 1)
  (:title "Liar's dice")
  (:about "You see only your own die. Bid 1x4 to say that at least one die shows a 4; the top face counts as any."
          "Each bid must be higher than the last. Say liar if you doubt it, and win if you are right.")
  (:settings (sides 6 (range 2 10)))
  (:players first second)
  (:predicates (called))
  (:functions (die ?p - player) (face) - (range 0 sides) (number) - (range 0 2))
  (:secret (die ?p) :seen-by (?v (or (= ?v ?p) (called))))

  (:derived (showing) - number (count (?p - player) (or (= (die ?p) (face)) (= (die ?p) sides))))

  (:chance roll
    :parameters (?n - (range 1 sides))
    :seen-by (?v (= ?v mover))
    :precondition (says (= (die mover) 0) "the dice have been rolled")
    :effect (and (assign (die mover) ?n) (turn opponent)))
  (:action bid
    :parameters (?count - (range 1 2) ?face - (range 1 sides))
    :notation (?count "x" ?face)
    :precondition (says (or (> ?count (number)) (and (= ?count (number)) (> ?face (face))))
                        "you must bid more than " (number) "x" (face))
    :effect (and (assign (number) ?count) (assign (face) ?face)))
  (:action liar
    :precondition (says (> (number) 0) "there is no bid to doubt")
    :effect (called))

  (:draw die (?p - player) (and) (die (die ?p) ?p))
  (:notice bid (> (number) 0) "The bid is " (number) "x" (face))

  (:end (says (and (called) (>= (showing) (number))) "the bid was true") (wins mover))
  (:end (says (called) "the bid was false") (wins opponent)))
