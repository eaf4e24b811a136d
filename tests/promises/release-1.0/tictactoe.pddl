(define (game tictactoe)
  (:format 1)
  (:players x o)
  (:board 3 3)
  (:predicates (mark ?p - player ?c - cell))
  (:legend ("X" (mark x ?c)) ("O" (mark o ?c)) ("."))

  (:derived (line ?p - player)
    (exists (?a ?b ?c - cell) (and (between ?a ?b ?c) (mark ?p ?a) (mark ?p ?b) (mark ?p ?c))))

  (:action place
    :parameters (?c - cell)
    :notation (?c)
    :reads ((index ?c))
    :precondition (and (not (mark x ?c)) (not (mark o ?c)))
    :effect (mark mover ?c))

  (:valid turns-alternate
    (and (imply (= mover x)
                (= (- (count (?c - cell) (mark x ?c)) (count (?c - cell) (mark o ?c))) 0))
         (imply (= mover o)
                (= (- (count (?c - cell) (mark x ?c)) (count (?c - cell) (mark o ?c))) 1))))
  (:valid no-play-after-a-win (not (line mover)))

  (:end (line opponent) (wins opponent))
  (:end (stuck) (draw)))
