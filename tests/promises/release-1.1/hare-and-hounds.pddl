; Hare and hounds, or the French military game. The hounds start.
(define (game hare-and-hounds) (:format 1)
  (:title "Hare and hounds")
  (:about "Move one piece along a line to the next point, as in b1c2. A hound never moves to the left."
          "The hounds win by trapping the hare. The hare wins by getting to the left of them all, or if they stall.")
  (:players pack hare)
  (:board 5 3 :lines ((a2 b1 c1 d1 e2 d3 c3 b3 a2 b2 c2 d2 e2)
                      (b1 b2 b3) (c1 c2 c3) (d1 d2 d3) (b1 c2 d3) (b3 c2 d1)))
  (:predicates (piece ?p - player ?c - cell))
  (:legend ("D" (piece pack ?c)) ("H" (piece hare ?c)) ("."))
  (:init (diagram " D.. "
                  "D...H"
                  " D.. "))
  (:fen (board) (turn "d" "h") (quiet-plies))

  (:action move
    :parameters (?from ?to - cell)
    :precondition (and (piece mover ?from)
                       (says (beside ?from ?to) "no line joins " ?from " to " ?to)
                       (says (or (= mover hare) (>= (file ?to) (file ?from))) "a hound cannot go back")
                       (says (not (or (piece pack ?to) (piece hare ?to))) ?to " is taken"))
    :effect (and (not (piece mover ?from)) (piece mover ?to)
                 (when (and (= mover pack) (> (file ?to) (file ?from))) (progress))))

  (:valid three-hounds-and-a-hare
    (and (= (count (?c - cell) (piece pack ?c)) 3) (= (count (?c - cell) (piece hare ?c)) 1)))

  (:end (says (not (exists (?a ?b - cell) (and (piece pack ?a) (piece hare ?b) (<= (file ?a) (file ?b)))))
              "the hare has got past")
        (wins hare))
  (:end (says (stuck) "the " mover " cannot move") (wins opponent))
  (:match (says (>= (quiet-plies) 20) "the hounds have not advanced for ten moves") (wins hare)))
