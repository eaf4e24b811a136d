; What the other libraries assume of a board. A game supplies (stone ?p - player ?c - cell), as a predicate or a derived
; one: the player ?p has a piece on ?c. A game may also define `empty` or `adjacent` for itself.
(define (library stones) (:format 1)
  (:derived (empty ?c - cell) (not (exists (?p - player) (stone ?p ?c))))
  (:derived (adjacent ?a ?b - cell) (beside ?a ?b)))
