; Quoridor for two. A wall is two cells long, and is named after the cell nearest a1 of the four around its middle.
(define (game quoridor) (:format 1)
  (:title "Quoridor")
  (:about "Be the first to bring your pawn to the far side. Move it one cell, as in e2, or jump the other pawn."
          "Or else place a wall, as in e3h or e3v. No wall may shut a pawn off from its goal.")
  (:settings (size 9 (range 3 19)) (stock 10 (range 0 40)))
  (:players white black)
  (:board size size)
  (:types way)
  (:constants h v - way)
  (:predicates (pawn ?p - player ?c - cell) (wall ?w - way ?c - cell))
  (:functions (walls ?p - player) - (range 0 stock))
  (:init (pawn white (cell (/ (+ size 1) 2) 1)) (pawn black (cell (/ (+ size 1) 2) size))
         (= (walls white) stock) (= (walls black) stock))
  (:legend ("W" (pawn white ?c)) ("B" (pawn black ?c)) ("."))
  (:fen (cells (wall h ?c)) "/" (cells (wall v ?c)) "/" (cell (pawn white ?c)) (cell (pawn black ?c)) "/"
        (number (walls white)) (number (walls black)) "/" (turn "1" "2"))

  (:derived (along ?w - way) - direction (if (= ?w h) east north))
  (:derived (across ?w - way) - direction (if (= ?w h) north east))
  ; A wall covers the north side of ?c if it is horizontal, and otherwise the east side.
  (:derived (walled ?w - way ?c - cell)
    (or (wall ?w ?c) (exists (?b - cell) (and (step ?b (along ?w) ?c) (wall ?w ?b)))))
  (:derived (open ?a ?b - cell)
    (exists (?w - way) (or (and (step ?a (across ?w) ?b) (not (walled ?w ?a)))
                           (and (step ?b (across ?w) ?a) (not (walled ?w ?b))))))
  (:derived (goal ?p - player ?c - cell) (= (rank ?c) (if (= ?p white) size 1)))
  (:derived (has-a-way ?p - player ?c - cell)
    (or (goal ?p ?c) (exists (?b - cell) (and (open ?c ?b) (has-a-way ?p ?b)))))
  (:derived (is-free ?p - player) (exists (?c - cell) (and (pawn ?p ?c) (has-a-way ?p ?c))))
  (:derived (has-arrived ?p - player) (exists (?c - cell) (and (pawn ?p ?c) (goal ?p ?c))))
  ; A jump goes straight on if it can, and otherwise to either side.
  (:derived (jumps ?from ?over ?to - cell)
    (and (open ?from ?over) (open ?over ?to) (not (= ?from ?to))
         (forall (?c - cell) (imply (and (open ?over ?c) (between ?from ?over ?c)) (= ?c ?to)))))

  (:action walk
    :parameters (?from ?to - cell)
    :notation (?to)
    :precondition (and (pawn mover ?from)
                       (says (or (and (open ?from ?to) (not (pawn opponent ?to)))
                                 (exists (?over - cell) (and (pawn opponent ?over) (jumps ?from ?over ?to))))
                             "your pawn cannot reach " ?to))
    :effect (and (not (pawn mover ?from)) (pawn mover ?to)))
  (:action build
    :parameters (?c - cell ?w - way)
    :notation (?c ?w)
    :precondition (and (says (> (walls mover) 0) "you have no walls left")
                       (says (exists (?b - cell) (step ?c northeast ?b)) "that wall would leave the board")
                       (says (not (or (wall h ?c) (wall v ?c)
                                      (exists (?b - cell)
                                        (and (or (step ?b (along ?w) ?c) (step ?c (along ?w) ?b)) (wall ?w ?b)))))
                             "another wall is in the way"))
    :effect (and (wall ?w ?c) (decrease (walls mover) 1)))
  (:invariant nobody-is-shut-off
    (and (says (is-free white) "that wall would shut white off")
         (says (is-free black) "that wall would shut black off")))

  (:draw walls (?w - way ?c - cell) (walled ?w ?c) (side ?c (across ?w)))
  (:draw joints (?w - way ?c - cell) (wall ?w ?c) (side ?c northeast))
  (:draw stocks (?p - player) (and) (hand ?p (walls ?p) "wall" (when (> (walls ?p) 1) "s")))

  (:valid one-pawn-each (forall (?p - player) (= (count (?c - cell) (pawn ?p ?c)) 1)))
  (:valid walls-are-on-the-board
    (forall (?w - way ?c - cell) (imply (wall ?w ?c) (exists (?b - cell) (step ?c northeast ?b)))))
  (:valid walls-do-not-meet
    (not (or (exists (?c - cell) (and (wall h ?c) (wall v ?c)))
             (exists (?w - way ?a ?b - cell) (and (wall ?w ?a) (step ?a (along ?w) ?b) (wall ?w ?b))))))
  (:valid both-have-a-way (and (is-free white) (is-free black)))
  (:valid no-play-after-a-win (not (has-arrived mover)))

  (:end (says (has-arrived opponent) opponent " has reached the far side") (wins opponent)))
