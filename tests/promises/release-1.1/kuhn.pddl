; Kuhn poker. There is one more card than there are players, and each is dealt one and antes a chip. In turn they check
; or bet a chip. After a bet, each other player calls or folds. The highest card that is still in takes the pot.
(define (game kuhn) (:format 1)
  (:title "Kuhn poker")
  (:about "You have one card and have put in one chip. Check or bet a second chip; after a bet, call or fold."
          "The highest card that is still in takes the pot.")
  (:settings (players 2 (range 2 5)))
  (:players first second third fourth fifth :count players)
  (:predicates (has-acted ?p - player) (has-bet ?p - player))
  (:functions (card ?p - player) - (range 0 (+ players 1)))

  (:derived (is-raised) (exists (?p - player) (has-bet ?p)))
  (:derived (is-in ?p - player) (or (has-bet ?p) (not (is-raised))))
  (:derived (is-over) (forall (?p - player) (has-acted ?p)))
  (:derived (is-shown ?p - player)
    (and (is-over) (is-in ?p) (exists (?q - player) (and (not (= ?q ?p)) (is-in ?q)))))
  (:derived (takes-pot ?p - player)
    (and (is-in ?p) (forall (?q - player) (imply (is-in ?q) (<= (card ?q) (card ?p))))))
  (:derived (stake ?p - player) - number (if (has-bet ?p) 2 1))
  (:secret (card ?p) :seen-by (?v (or (= ?v ?p) (is-shown ?p))))

  (:chance deal
    :parameters (?n - (range 1 (+ players 1)))
    :seen-by (?v (= ?v mover))
    :precondition (and (says (= (card mover) 0) "the cards have been dealt")
                       (says (not (exists (?p - player) (= (card ?p) ?n))) "that card has been dealt"))
    :effect (and (assign (card mover) ?n) (turn (next mover))))
  (:action check
    :precondition (says (not (is-raised)) "there is a bet, so you must call or fold")
    :effect (has-acted mover))
  (:action bet
    :precondition (says (not (is-raised)) "there is a bet, so you must call or fold")
    :effect (and (forall (?p - player) (not (has-acted ?p))) (has-acted mover) (has-bet mover)))
  (:action call
    :precondition (says (is-raised) "there is no bet to call")
    :effect (and (has-acted mover) (has-bet mover)))
  (:action fold
    :precondition (says (is-raised) "there is no bet to fold to")
    :effect (has-acted mover))

  (:draw card (?p - player) (and) (card (when (> (card ?p) 0) (card ?p)) ?p))
  (:score stake (?p - player) (stake ?p))

  (:end (says (is-over) "the betting is over")
        (pays (?p - player) (- (if (takes-pot ?p) (sum (?q - player) (and) (stake ?q)) 0) (stake ?p)))))
