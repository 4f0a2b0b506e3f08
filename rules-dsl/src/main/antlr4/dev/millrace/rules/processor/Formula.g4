// The expression of an arithmetic processor.
grammar Formula;

formula : term EOF ;

term
    : '(' term ')'
    | sign=('+' | '-') term
    | term operator=('*' | '/') term
    | term operator=('+' | '-') term
    | NUMBER
    | ATTRIBUTE
    ;

NUMBER : ([0-9]+ ('.' [0-9]*)? | '.' [0-9]+) ([eE] [+-]? [0-9]+)? ;

// A name may hold a hyphen, which is why subtraction needs a space before its minus.
ATTRIBUTE : NAME_CHARACTER (NAME_CHARACTER | '-')* ;

SPACE : [ \t\r\n]+ -> skip ;

// Left for the parser to refuse, so that all faults are worded in one place.
UNEXPECTED : . ;

fragment NAME_CHARACTER : [\p{L}\p{N}_.@$#:] ;
