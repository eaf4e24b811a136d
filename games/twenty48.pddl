; 2048, for one player. Two tiles start the game, and another appears after each move: a 2 nine times in ten, and
; otherwise a 4. A move slides every tile one way, and two equal tiles that meet become one, the foremost pair first.
; Making the goal wins, and having no move loses.
(define (game twenty48) (:format 1)
  (:title "2048")
  (:about "Slide all the tiles north, east, south or west. Two equal tiles that meet become their sum."
          "Make the goal before the board fills up.")
  (:settings (size 4 (range 2 6)) (goal 2048 (range 8 32768)))
  (:board size size)
  (:functions (tile ?c - cell) - (range 0 (- (* 2 goal) 1)))
  (:predicates (tile-is-due) (another-is-due))
  (:legend ("." (= (tile ?c) 0)) ((tile ?c)))
  (:init (tile-is-due) (another-is-due))

  (:derived (straight ?d - direction) (or (= ?d north) (= ?d east) (= ?d south) (= ?d west)))
  (:derived (room ?d - direction ?c - cell)
    (or (= (tile ?c) 0) (exists (?x - cell) (and (ray ?c ?d ?x) (= (tile ?x) 0)))))
  (:derived (loose ?d - direction) (and (straight ?d) (exists (?c - cell) (and (> (tile ?c) 0) (room ?d ?c)))))
  (:derived (twins ?d - direction ?c - cell)
    (and (straight ?d) (> (tile ?c) 0) (exists (?b - cell) (and (step ?b ?d ?c) (= (tile ?b) (tile ?c))))))
  ; In a run of equal tiles, the first takes in the second, the third the fourth, and so on.
  (:derived (takes-in ?d - direction ?c - cell)
    (and (twins ?d ?c)
         (forall (?a - cell)
           (imply (and (step ?c ?d ?a) (twins ?d ?a)) (exists (?z - cell) (and (step ?a ?d ?z) (takes-in ?d ?z)))))))

  (:chance tile
    :parameters (?c - cell ?half - (range 1 2))
    :notation (?c ":" (* 2 ?half))
    :weight (if (= ?half 1) 9 1)
    :precondition (and (says (tile-is-due) "no new tile is due") (says (= (tile ?c) 0) ?c " is taken"))
    :effect (and (assign (tile ?c) (* 2 ?half)) (not (another-is-due))
                 (when (not (another-is-due)) (not (tile-is-due)))))
  (:action slide
    :parameters (?d - direction)
    :notation (?d)
    :precondition (says (or (loose ?d) (exists (?c - cell) (twins ?d ?c))) "no tile can go " ?d)
    :effect (and (tile-is-due) (then (pack ?d 0))))
  ; The tiles move one cell at a time until they are packed, then join once, and then are packed again.
  (:step pack
    :parameters (?d - direction ?joins - (range 0 1))
    :notation ()
    :effect (and (when (loose ?d)
                   (and (forall (?c - cell)
                          (when (room ?d ?c) (assign (tile ?c) (sum (?b - cell) (step ?b ?d ?c) (tile ?b)))))
                        (then (pack ?d ?joins))))
                 (when (and (not (loose ?d)) (= ?joins 0))
                   (and (forall (?b ?c - cell)
                          (when (and (step ?b ?d ?c) (takes-in ?d ?c))
                            (and (assign (tile ?c) (* 2 (tile ?c))) (assign (tile ?b) 0))))
                        (then (pack ?d 1))))))

  (:end (says (exists (?c - cell) (>= (tile ?c) goal)) "a tile has reached " goal) (wins mover))
  (:end (says (stuck) "no tile can move") (loses mover)))
