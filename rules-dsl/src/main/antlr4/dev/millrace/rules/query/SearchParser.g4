// Datadog's search syntax. One token of lookahead decides every choice.
parser grammar SearchParser;

options { tokenVocab = SearchLexer; }

query      : anyOf? EOF ;
anyOf      : allOf (OR allOf)* ;
allOf      : clause (AND? clause)* ;
clause     : (NOT | PLUS)* (cidr | FIELD? value) ;
value      : group | range | comparison | literal ;
group      : OPEN anyOf CLOSE ;
range      : RANGE_OPEN lower=literal TO upper=literal RANGE_CLOSE ;
comparison : COMPARE literal ;
cidr       : CIDR TERM (COMMA literal)+ CLOSE ;
literal    : TERM | QUOTED ;
