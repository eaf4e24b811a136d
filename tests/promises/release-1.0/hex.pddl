; Hex, without the swap rule. Black starts, and wins by joining the first rank to the last;
; White wins by joining the first file to the last.
(define (game hex) (:format 1)
  (:settings (size 11 (range 1 26)))
  (:players black white)
  (:board size size :origin top :draw hexagons)
  (:predicates (stone ?p - player ?c - cell))
  (:legend ("B" (stone black ?c)) ("W" (stone white ?c)) ("."))

  (:derived (touch ?a ?b - cell) (or (beside ?a ?b) (leap ?a 1 -1 ?b) (leap ?a -1 1 ?b)))
  ; ?c is in the ?nth of the lines that ?p must cross.
  (:derived (edge ?p - player ?c - cell ?n - (range 1 size))
    (or (and (= ?p black) (= (rank ?c) ?n)) (and (= ?p white) (= (file ?c) ?n))))
  (:derived (linked ?p - player ?c - cell)
    (and (stone ?p ?c) (or (edge ?p ?c 1) (exists (?b - cell) (and (touch ?c ?b) (linked ?p ?b))))))
  (:derived (bridged ?p - player) (exists (?c - cell) (and (edge ?p ?c size) (linked ?p ?c))))

  (:action place
    :parameters (?c - cell)
    :precondition (not (or (stone black ?c) (stone white ?c)))
    :effect (stone mover ?c))

  (:valid turns-alternate
    (or (and (= mover black) (= (count (?c - cell) (stone black ?c)) (count (?c - cell) (stone white ?c))))
        (and (= mover white) (= (count (?c - cell) (stone black ?c)) (+ (count (?c - cell) (stone white ?c)) 1)))))
  (:valid no-play-after-a-win (not (bridged mover)))

  (:end (bridged opponent) (wins opponent)))
