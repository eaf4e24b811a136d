; One round of rock, paper, scissors. The players throw at once, which is to say in turn and unseen.
(define (game rps) (:format 1)
  (:title "Rock, paper, scissors")
  (:about "Throw rock, paper or scissors. Each beats the one before it, and rock beats scissors.")
  (:players first second)
  (:types sign)
  (:constants rock paper scissors - sign)
  (:predicates (threw ?p - player ?s - sign) (beats ?a ?b - sign))
  (:timeless (beats rock scissors) (beats paper rock) (beats scissors paper))

  (:derived (both-have-thrown) (forall (?p - player) (exists (?s - sign) (threw ?p ?s))))
  (:derived (is-ahead ?p - player) (exists (?a ?b - sign) (and (threw ?p ?a) (threw (next ?p) ?b) (beats ?a ?b))))
  (:secret (threw ?p ?s) :seen-by (?v (or (= ?v ?p) (both-have-thrown))))

  (:action throw
    :parameters (?s - sign)
    :notation (?s) :seen-as ("something")
    :effect (threw mover ?s))

  (:draw sign (?p - player ?s - sign) (threw ?p ?s) (card ?s ?p))

  (:end (says (is-ahead first) "the first sign beats the second") (wins first))
  (:end (says (is-ahead second) "the second sign beats the first") (wins second))
  (:end (says (both-have-thrown) "the signs are the same") (draw)))
