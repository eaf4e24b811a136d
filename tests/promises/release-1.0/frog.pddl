(define (game frog)
  (:format 1)
  (:settings (width 8 (range 2 26)) (height 8 (range 2 26)))
  (:players white black)
  (:board width height)
  (:predicates (has-frog ?p - player ?c - cell) (is-empty ?c - cell))
  (:legend ("W" (has-frog white ?c)) ("B" (has-frog black ?c)) ("." (is-empty ?c)))
  (:init (has-frog white a1) (has-frog black (cell width height))
         (forall (?c - cell)
           (when (and (not (= ?c a1)) (not (= ?c (cell width height)))) (is-empty ?c))))

  (:action hop
    :parameters (?from ?to - cell)
    :precondition (and (has-frog mover ?from) (is-empty ?to) (beside ?from ?to))
    :effect (and (not (has-frog mover ?from))
                 (not (is-empty ?to))
                 (is-empty ?from)
                 (has-frog mover ?to)))

  (:action capture
    :parameters (?from ?to - cell)
    :precondition (and (has-frog mover ?from) (has-frog opponent ?to) (cornerwise ?from ?to))
    :effect (and (not (has-frog mover ?from))
                 (not (has-frog opponent ?to))
                 (is-empty ?from)
                 (has-frog mover ?to)))

  (:valid one-frog-each (forall (?p - player) (<= (count (?c - cell) (has-frog ?p ?c)) 1)))
  (:valid last-mover-is-on-the-board (exists (?c - cell) (has-frog opponent ?c)))

  (:end (stuck) (wins opponent)))
