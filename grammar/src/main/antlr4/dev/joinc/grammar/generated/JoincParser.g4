// One grammar serves join conditions and filters. It accepts the usual mistakes (a missing AND, a = b = c, a schema
// or spaces in a name, any function) so that they can be explained. One token of look-ahead decides everything.
parser grammar JoincParser;

options { tokenVocab = JoincLexer; }

text : body=disjunction EOF;

disjunction : terms+=conjunction (links+=OR terms+=conjunction)*;

conjunction : terms+=term (AND terms+=term | unlinked+=term)*;

// Parsing resumes after a term that holds a syntax error: see Recovery.
term
    : not=NOT negated=term
    | OPEN grouped=disjunction CLOSE
    | left=operand
      ( (comparators+=COMPARATOR rights+=operand)+
      | keyword=IS not=NOT? NULL
      | not=NOT?
        ( keyword=IN (list=PARAMETER | OPEN rights+=operand (COMMA rights+=operand)* CLOSE)
        | keyword=BETWEEN rights+=operand AND rights+=operand
        | keyword=LIKE rights+=operand (ESCAPE escape=STRING)?
        )
      )
    ;

operand
    : path+=NAME (path+=MEMBER | path+=DOT path+=NAME)*
    | function=FUNCTION OPEN (arguments+=operand (COMMA arguments+=operand)*)? CLOSE
    | sign=SIGN? literal=NUMBER
    | literal=(STRING | PARAMETER | NULL)
    | DATE (OPEN date=(STRING | PARAMETER) CLOSE | date=STRING)
    ;
