; Goofspiel, for two, with hidden bids. The prizes come in falling order. For each, both players bid one of their cards
; at once, and the higher takes it; a tie discards it. Only who took it is shown. The last cards play themselves, and
; the higher total wins.
(define (game goofspiel) (:format 1)
  (:title "Goofspiel")
  (:about "Bid one of your cards for the prize. The higher bid takes it, and you never see the other player's."
          "The higher total of prizes wins.")
  (:settings (cards 4 (range 2 13)))
  (:players first second)
  (:types card - (range 1 cards))
  (:predicates (holds ?p - player ?n - card))
  (:functions (prize) (sealed-bid) - (range 0 cards) (points ?p - player) - (range 0 (/ (* cards (+ cards 1)) 2)))
  (:init (= (prize) cards) (forall (?p - player ?n - card) (holds ?p ?n)))

  (:derived (last-card ?p - player) - number (sum (?n - card) (holds ?p ?n) ?n))
  (:secret (holds ?p ?n) :seen-by (?v (= ?v ?p)))
  (:secret (sealed-bid) :seen-by (?v (= ?v first)))

  (:action bid
    :parameters (?n - card)
    :notation (?n) :seen-as ("?")
    :precondition (says (holds mover ?n) "you have already bid your " ?n)
    :effect (and (not (holds mover ?n))
                 (when (= mover first) (assign (sealed-bid) ?n))
                 (when (= mover second)
                   (and (when (> (sealed-bid) ?n) (increase (points first) (prize)))
                        (when (< (sealed-bid) ?n) (increase (points second) (prize)))
                        (assign (sealed-bid) 0) (decrease (prize) 1))))
    :after (when (= (prize) 1)
             (and (forall (?p - player) (when (> (last-card ?p) (last-card (next ?p))) (increase (points ?p) 1)))
                  (assign (prize) 0))))

  (:draw prize () (> (prize) 0) (card (prize)))
  (:draw cards (?p - player ?n - card) (holds ?p ?n) (card ?n ?p))
  (:score points (?p - player) (points ?p))

  (:end (says (= (prize) 0) "every prize has been bid for") (highest (?p - player) (points ?p))))
