(define (game fifteen)
  (:format 1)
  (:players x o)
  (:types digit - (range 1 9))
  (:predicates (holds ?p - player ?n - digit))

  (:derived (triple ?a ?b ?c - digit) (and (< ?a ?b) (< ?b ?c) (= (+ ?a ?b ?c) 15)))
  (:derived (has-fifteen ?p - player)
    (exists (?a ?b ?c - digit) (and (holds ?p ?a) (holds ?p ?b) (holds ?p ?c) (triple ?a ?b ?c))))

  (:action pick
    :parameters (?n - digit)
    :notation (?n)
    :precondition (and (not (holds x ?n)) (not (holds o ?n)))
    :effect (holds mover ?n))

  (:valid each-number-once (not (exists (?n - digit) (and (holds x ?n) (holds o ?n)))))
  (:valid turns-alternate
    (and (imply (= mover x)
                (= (- (count (?n - digit) (holds x ?n)) (count (?n - digit) (holds o ?n))) 0))
         (imply (= mover o)
                (= (- (count (?n - digit) (holds x ?n)) (count (?n - digit) (holds o ?n))) 1))))
  (:valid no-play-after-a-win (not (has-fifteen mover)))

  (:end (has-fifteen opponent) (wins opponent))
  (:end (stuck) (draw)))
