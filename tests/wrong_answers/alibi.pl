% wrong answer
know(or(ivo, lev, pia)).
know(implies(lev, ivo)).
know(implies(boat, ivo)).
know(not(and(ivo, pia))).
