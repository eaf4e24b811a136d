; Phantom tic-tac-toe. Neither player sees the other's marks. Trying a cell that is taken shows that mark, and the
; player tries again.
(define (game phantom) (:format 1)
  (:players x o)
  (:board 3 3)
  (:predicates (mark ?p - player ?c - cell) (found ?p - player ?c - cell))
  (:legend ("X" (mark x ?c)) ("O" (mark o ?c)) ("."))
  (:secret (mark ?p ?c) :seen-by (?v (or (= ?v ?p) (found ?v ?c))))
  (:secret (found ?p ?c) :seen-by (?v (= ?v ?p)))

  (:derived (has-line ?p - player)
    (exists (?a ?b ?c - cell ?d - direction)
      (and (mark ?p ?a) (step ?a ?d ?b) (mark ?p ?b) (step ?b ?d ?c) (mark ?p ?c))))

  (:action try
    :parameters (?c - cell)
    :seen-as ("?")
    :precondition (says (not (or (mark mover ?c) (found mover ?c))) "you know that " ?c " is taken")
    :effect (and (when (mark opponent ?c) (and (found mover ?c) (turn mover)))
                 (when (not (mark opponent ?c)) (mark mover ?c))))

  (:end (has-line opponent) (wins opponent))
  (:end (forall (?c - cell) (or (mark x ?c) (mark o ?c))) (draw)))
