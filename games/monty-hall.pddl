; The Monty Hall problem. A prize is behind one of three doors. The guest picks one, and the host opens another that
; has no prize, at random. The guest then picks again, and wins if the prize is there.
(define (game monty-hall) (:format 1)
  (:title "Monty Hall")
  (:about "Pick door 1, 2 or 3. The host opens another that has no prize. Then stay or switch.")
  (:players guest)
  (:types door - (range 1 3))
  (:predicates (prize ?d - door) (picked ?d - door) (open ?d - door) (decided))
  (:secret (prize ?d) :seen-by (?v (or (open ?d) (decided))))

  (:derived (has-picked) (exists (?d - door) (picked ?d)))
  (:derived (one-is-open) (exists (?d - door) (open ?d)))

  (:chance hide
    :parameters (?d - door)
    :notation ("hide" ?d) :seen-as ("hide?")
    :precondition (says (not (exists (?e - door) (prize ?e))) "the prize is hidden already")
    :effect (prize ?d))
  (:action pick
    :parameters (?d - door)
    :notation (?d)
    :precondition (says (not (has-picked)) "you have picked a door; now stay or switch")
    :effect (picked ?d))
  (:chance reveal
    :parameters (?d - door)
    :notation ("open" ?d)
    :precondition (says (and (has-picked) (not (one-is-open)) (not (picked ?d)) (not (prize ?d)))
                        "the host cannot open door " ?d " now")
    :effect (open ?d))
  (:action stay
    :precondition (says (one-is-open) "you must first pick a door")
    :effect (decided))
  (:action switch
    :precondition (says (one-is-open) "you must first pick a door")
    :effect (and (decided)
                 (forall (?d - door) (and (not (picked ?d)) (when (not (or (picked ?d) (open ?d))) (picked ?d))))))

  (:draw doors (?d - door) (and)
    (card ((when (prize ?d) "prize") (when (and (not (prize ?d)) (or (open ?d) (decided))) "empty"))))

  (:end (says (and (decided) (exists (?d - door) (and (picked ?d) (prize ?d)))) "the prize is behind your door")
        (wins mover))
  (:end (says (decided) "the prize is behind the other door") (loses mover)))
