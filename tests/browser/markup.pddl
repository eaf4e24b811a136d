; A game of a user's own, for three, whose every text would do harm if it were read as markup.
(define (game markup) (:format 1)
  (:players ann bob cy)
  (:board 3 1)
  (:predicates (stone ?p - player ?c - cell))
  (:legend ("<" (stone ann ?c)) ("&" :picture "<i>" (stone bob ?c)) (">" (stone cy ?c)) ("."))
  (:action place
    :parameters (?c - cell)
    :notation ("<img/src=x>" ?c)
    :precondition (not (exists (?p - player) (stone ?p ?c)))
    :effect (stone mover ?c))
  (:end (stuck) (wins mover)))
