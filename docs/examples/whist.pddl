; One deal of whist, with spades as trumps. North and South play against East and West. A card is its number, from 2
; to 14 for the ace, and its suit. Each player is paid their side's tricks less the other side's.
(define (game whist) (:format 1)
  (:players north east south west)
  (:types suit)
  (:types face - (range 2 14))
  (:constants c d h s - suit)
  (:predicates (holds ?p - player ?n - face ?s - suit) (played ?p - player ?n - face ?s - suit) (led ?s - suit))
  (:functions (dealt) - (range 0 52) (tricks ?p - player) - (range 0 13))
  (:secret (holds ?p ?n ?s) :seen-by (?v (= ?v ?p)))

  (:derived (has-played ?p - player) (exists (?n - face ?s - suit) (played ?p ?n ?s)))
  (:derived (strength ?p - player) - number
    (sum (?n - face ?s - suit) (played ?p ?n ?s) (if (= ?s s) (+ ?n 13) (if (led ?s) ?n 0))))
  (:derived (side ?p - player) - number (+ (tricks ?p) (tricks (next (next ?p)))))

  (:chance deal
    :parameters (?n - face ?s - suit)
    :notation (?n ?s) :seen-by (?v (= ?v mover))
    :precondition (and (< (dealt) 52) (not (exists (?p - player) (holds ?p ?n ?s))))
    :effect (and (holds mover ?n ?s) (increase (dealt) 1) (turn (next mover))))
  (:action play
    :parameters (?n - face ?s - suit)
    :notation (?n ?s)
    :precondition (and (says (holds mover ?n ?s) "you do not hold that card")
                       (says (or (led ?s) (not (exists (?m - face ?t - suit) (and (led ?t) (holds mover ?m ?t)))))
                             "you must follow suit"))
    :effect (and (not (holds mover ?n ?s)) (played mover ?n ?s) (when (not (exists (?t - suit) (led ?t))) (led ?s)))
    :after (when (forall (?p - player) (has-played ?p))
             (and (forall (?p - player)
                    (when (forall (?q - player) (<= (strength ?q) (strength ?p)))
                      (and (increase (tricks ?p) 1) (turn ?p))))
                  (forall (?p - player ?m - face ?t - suit) (and (not (played ?p ?m ?t)) (not (led ?t)))))))

  (:draw hand (?p - player ?s - suit ?n - face) (holds ?p ?n ?s) (card (?n ?s) ?p))
  (:draw played (?p - player ?n - face ?s - suit) (played ?p ?n ?s) (card (?n ?s) ?p))
  (:score tricks (?p - player) (tricks ?p))

  (:end (= (sum (?p - player) (and) (tricks ?p)) 13) (pays (?p - player) (- (side ?p) (side (next ?p))))))
