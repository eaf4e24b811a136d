; Peg solitaire on the English board of 33 holes. A peg jumps along a rank or file over another, which is
; taken off. Only the centre is empty at the start, and only it is full in a win.
(define (game pegs) (:format 1)
  (:players solver)
  (:board 7 7 :where (or (and (>= (file ?c) 3) (<= (file ?c) 5)) (and (>= (rank ?c) 3) (<= (rank ?c) 5))))
  (:predicates (peg ?c - cell))
  (:legend ("o" (peg ?c)) ("."))
  (:init (forall (?c - cell) (when (not (= ?c d4)) (peg ?c))))

  (:action jump
    :parameters (?from ?over ?to - cell)
    :notation (?from ?to)
    :precondition (and (peg ?from) (beside ?from ?over) (peg ?over)
                       (exists (?d - direction) (and (step ?from ?d ?over) (step ?over ?d ?to)))
                       (not (peg ?to)))
    :effect (and (not (peg ?from)) (not (peg ?over)) (peg ?to)))

  (:valid a-peg-is-left (exists (?c - cell) (peg ?c)))
  (:valid a-hole-is-empty (exists (?c - cell) (not (peg ?c))))

  (:end (and (peg d4) (= (count (?c - cell) (peg ?c)) 1)) (wins solver))
  (:end (stuck) (loses solver)))
