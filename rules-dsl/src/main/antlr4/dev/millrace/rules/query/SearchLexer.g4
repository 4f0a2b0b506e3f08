// The tokens of Datadog's search syntax. Modes let a value hold what would be an operator elsewhere: @url:http://a, @n:-1.
lexer grammar SearchLexer;

AND        : 'AND' | '&&' ;
OR         : 'OR' | '||' ;
NOT        : 'NOT' | '-' | '!' ;
PLUS       : '+' ;
OPEN       : '(' ;
CLOSE      : ')' ;
CIDR       : 'CIDR(' -> mode(ARGUMENTS) ;
RANGE_OPEN : [[{] -> mode(RANGE) ;
COMPARE    : [<>] '='? -> mode(VALUE) ;
FIELD      : FIRST INNER* ':' -> mode(VALUE) ;
QUOTED     : '"' ('\\' . | ~["\\])* '"' | '\u201C' ('\\' . | ~[\u201D\\])* '\u201D' ;
TERM       : FIRST INNER* | ':' (INNER | ':')* ;
SPACE      : [\p{White_Space}\uFEFF]+ -> skip ;
STRAY      : . ;

fragment FIRST : ~[\p{White_Space}\uFEFF()"\u201C\\:&|\-+!<>[{] | ESCAPE | SINGLE ;
fragment INNER : ~[\p{White_Space}\uFEFF()"\u201C\\:&|] | ESCAPE | SINGLE ;
fragment ESCAPE : '\\' . ;
fragment SINGLE : [&|] {_input.LA(1) != _input.LA(-1)}? ;

mode VALUE;
VALUE_OPEN    : '(' -> type(OPEN), mode(DEFAULT_MODE) ;
VALUE_RANGE   : [[{] -> type(RANGE_OPEN), mode(RANGE) ;
VALUE_COMPARE : [<>] '='? -> type(COMPARE) ;
VALUE_QUOTED  : QUOTED -> type(QUOTED), mode(DEFAULT_MODE) ;
VALUE_TERM    : (FIRST | [\-+!:]) (INNER | ':')* -> type(TERM), mode(DEFAULT_MODE) ;
VALUE_SPACE   : SPACE -> skip ;
VALUE_STRAY   : . -> type(STRAY) ;

mode RANGE;
TO           : 'TO' | 'to' ;
RANGE_CLOSE  : [\]}] -> mode(DEFAULT_MODE) ;
RANGE_QUOTED : QUOTED -> type(QUOTED) ;
RANGE_TERM   : (~[\p{White_Space}()"\u201C\\\]}] | ESCAPE)+ -> type(TERM) ;
RANGE_SPACE  : SPACE -> skip ;
RANGE_STRAY  : . -> type(STRAY) ;

mode ARGUMENTS;
COMMA           : ',' ;
ARGUMENTS_CLOSE : ')' -> type(CLOSE), mode(DEFAULT_MODE) ;
ARGUMENT_QUOTED : QUOTED -> type(QUOTED) ;
ARGUMENT_TERM   : (~[\p{White_Space}()"\u201C\\,] | ESCAPE)+ -> type(TERM) ;
ARGUMENT_SPACE  : SPACE -> skip ;
ARGUMENT_STRAY  : . -> type(STRAY) ;
