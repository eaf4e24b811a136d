(define (game yavalath)
  (:format 1)

  (:derived (empty ?c - cell) (not (exists (?p - player) (stone ?p ?c))))
  (:derived (run ?p - player ?a - cell ?d - direction ?n - (range 1 26))
    (and (stone ?p ?a)
         (or (= ?n 1) (exists (?b - cell) (and (step ?a ?d ?b) (run ?p ?b ?d (- ?n 1)))))))
  (:derived (line ?p - player ?n - (range 1 26))
    (exists (?a - cell ?d - direction) (run ?p ?a ?d ?n)))
  (:derived (ahead-by ?n - (range 0 1))
    (= (count (?c - cell) (stone white ?c)) (+ (count (?c - cell) (stone black ?c)) ?n)))

  (:title "Yavalath")
  (:about "Take turns placing a stone on an empty cell."
          "Four of your stones in a row win, but three in a row lose, unless the same move makes four.")
  (:settings (side 5 (range 2 13)))
  (:players white black)
  (:board (- (* 2 side) 1) (- (* 2 side) 1) :cells hexagons :where (< (max (- (file ?c) (rank ?c))
                                                            (- (rank ?c) (file ?c)))
                                                            side))
  (:predicates (stone ?p - player ?c - cell))
  (:legend ("W" (stone white ?c)) ("B" (stone black ?c)) ("."))
  (:fen (board) (turn "w" "b"))

  (:action place
    :parameters (?c - cell)
    :precondition (empty ?c)
    :effect (stone mover ?c))

  (:valid turns-alternate
    (or (and (= mover white) (ahead-by 0)) (and (= mover black) (ahead-by 1))))
  (:valid no-play-after-the-end (not (line mover 3)))

  (:end (says (line opponent 4) "four in a row") (wins opponent))
  (:end (says (line opponent 3) opponent " has made three in a row") (wins mover))
  (:end (says (stuck) "the board is full") (draw)))
