% `Children` has no value yet
tickets(Adults, Children, Takings) :- Takings is 8 * Adults + 3 * Children.
