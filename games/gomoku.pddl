; Free-style gomoku: five or more stones in a row win, and no move is forbidden.
(define (game gomoku) (:format 1) (:extends lines)
  (:title "Gomoku")
  (:about "Take turns placing a stone on an empty cell." "Five or more of your stones in a row win.")
  (:settings (size 15 (range 5 26)))
  (:players black white)
  (:board size size)
  (:predicates (stone ?p - player ?c - cell))
  (:legend ("B" (stone black ?c)) ("W" (stone white ?c)) ("."))
  (:fen (board) (turn "b" "w"))

  (:action place :parameters (?c - cell) :precondition (empty ?c) :effect (stone mover ?c))

  (:derived (ahead-by ?n - (range 0 1))
    (= (count (?c - cell) (stone black ?c)) (+ (count (?c - cell) (stone white ?c)) ?n)))
  (:valid turns-alternate (or (and (= mover black) (ahead-by 0)) (and (= mover white) (ahead-by 1))))
  (:valid no-play-after-a-win (not (line mover 5)))

  (:end (says (line opponent 5) "five in a row") (wins opponent))
  (:end (says (stuck) "the board is full") (draw)))
