; Yavalath, which Cameron Browne's program Ludi invented. It is played here without the swap rule.
(define (game yavalath) (:format 1) (:extends lines)
  (:title "Yavalath")
  (:about "Take turns placing a stone on an empty cell."
          "Four of your stones in a row win, but three in a row lose, unless the same move makes four.")
  (:settings (side 5 (range 2 13)))
  (:players white black)
  (:board (- (* 2 side) 1) (- (* 2 side) 1) :cells hexagons
    :where (< (max (- (file ?c) (rank ?c)) (- (rank ?c) (file ?c))) side))
  (:predicates (stone ?p - player ?c - cell))
  (:legend ("W" (stone white ?c)) ("B" (stone black ?c)) ("."))
  (:fen (board) (turn "w" "b"))

  (:action place :parameters (?c - cell) :precondition (empty ?c) :effect (stone mover ?c))

  (:derived (ahead-by ?n - (range 0 1))
    (= (count (?c - cell) (stone white ?c)) (+ (count (?c - cell) (stone black ?c)) ?n)))
  (:valid turns-alternate (or (and (= mover white) (ahead-by 0)) (and (= mover black) (ahead-by 1))))
  (:valid no-play-after-the-end (not (line mover 3)))

  (:end (says (line opponent 4) "four in a row") (wins opponent))
  (:end (says (line opponent 3) opponent " has made three in a row") (wins mover))
  (:end (says (stuck) "the board is full") (draw)))
