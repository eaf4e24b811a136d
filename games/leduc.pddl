; Leduc hold'em, for two. The deck has two alike cards of each rank. Each player antes a chip and is dealt a card, and
; after a round of betting one card is turned up for both. A second round follows. A raise is 2 chips in the first round
; and 4 in the second, and a round has at most two. A player may fold only to a raise. A pair beats any single card.
(define (game leduc) (:format 1)
  (:title "Leduc hold'em")
  (:about "Call, raise or fold, in a round before the shared card and a round after it. A call of nothing is a check."
          "A pair with the shared card wins the pot, and otherwise the higher card.")
  (:settings (ranks 3 (range 2 13)))
  (:players first second)
  (:types face - (range 1 ranks))
  (:predicates (round-has-begun) (shared-is-due) (showdown) (folded ?p - player))
  (:functions (card ?p - player) (shared) - (range 0 ranks) (stake ?p - player) - (range 1 13) (raises) - (range 0 2))

  (:derived (left ?n - face) - number (- 2 (count (?p - player) (= (card ?p) ?n))))
  (:derived (strength ?p - player) - number
    (if (folded ?p) 0 (if (= (card ?p) (shared)) (+ ranks 1) (card ?p))))
  (:secret (card ?p) :seen-by (?v (or (= ?v ?p) (showdown))))

  (:chance deal
    :parameters (?n - face)
    :weight (left ?n)
    :seen-by (?v (= ?v mover))
    :precondition (says (= (card mover) 0) "the cards have been dealt")
    :effect (and (assign (card mover) ?n) (turn opponent)))
  (:chance turn-up
    :parameters (?n - face)
    :notation ("up" ?n)
    :weight (left ?n)
    :precondition (and (says (shared-is-due) "no card is due") (says (> (left ?n) 0) "both of those have been dealt"))
    :effect (and (assign (shared) ?n) (not (shared-is-due)) (turn first)))
  (:action call
    :effect (and (assign (stake mover) (stake opponent))
                 (when (not (round-has-begun)) (round-has-begun))
                 (when (round-has-begun)
                   (and (not (round-has-begun)) (assign (raises) 0)
                        (when (= (shared) 0) (shared-is-due)) (when (> (shared) 0) (showdown))))))
  (:action raise
    :precondition (says (< (raises) 2) "a round has at most two raises")
    :effect (and (assign (stake mover) (+ (stake opponent) (if (= (shared) 0) 2 4)))
                 (increase (raises) 1) (round-has-begun)))
  (:action fold
    :precondition (says (> (raises) 0) "you may fold only to a raise")
    :effect (folded mover))

  (:draw card (?p - player) (and) (card (when (> (card ?p) 0) (card ?p)) ?p))
  (:draw shared-card () (and) (card (when (> (shared) 0) (shared))))
  (:score stake (?p - player) (stake ?p))

  (:end (or (says (showdown) "the cards are shown") (says (folded opponent) opponent " has folded"))
        (pays (?p - player) (if (> (strength ?p) (strength (next ?p))) (stake (next ?p))
                                (if (< (strength ?p) (strength (next ?p))) (- (stake ?p)) 0)))))
