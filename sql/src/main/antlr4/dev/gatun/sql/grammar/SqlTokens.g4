// Keywords are lexed as WORD and then looked up by Tokenizer, which keeps this automaton small and quick to start.
lexer grammar SqlTokens;

// From ALL up to UNIT, each is the keyword of its own name. Those that SqlGrammar's `name` leaves out are reserved.
tokens {
    // An opening bracket around a query. Not a keyword.
    QUERY_OPEN,
    // The name in a call of a function that reads files. Not a keyword.
    READER,
    ALL, ANALYZE, AND, ANTI, ANY, ARRAY, AS, ASC, AT, BETWEEN, BOTH, BY, CASE, CAST, COPY, CREATE, CROSS, DEFAULT, DESC,
    DISTINCT, DOUBLE, DROP, ELSE, END, ESCAPE, EXCEPT, EXISTS, EXPLAIN, EXTRACT, FALSE, FETCH, FILTER, FIRST, FOR, FROM,
    FULL, GROUP, HAVING, IF, ILIKE, IN, INNER, INSERT, INTERSECT, INTERVAL, INTO, IS, ISNULL, JOIN, LAST, LATERAL, LEADING, LEFT,
    LIKE, LIMIT, MATERIALIZED, NAME, NATURAL, NEXT, NOT, NOTNULL, NULL, NULLS, OFFSET, ON, ONLY, OR, ORDER, OUTER,
    POSITION, PRECISION, RECURSIVE, REPLACE, RIGHT, ROW, ROWS, SELECT, SEMI, SET, SOME, SUBSTRING, TABLE, TEMP,
    TEMPORARY, THEN, TIME, TO, TRAILING, TRIM, TRUE, TRY_CAST, UNION, UNKNOWN, USING, VALUES, VARYING, VIEW, WHEN,
    WHERE, WITH, WITHOUT, ZONE,
    // Any unit of an interval, such as `days`.
    UNIT,
    // Any reserved word that the grammar has no use for.
    RESERVED
}

WORD: LETTER (LETTER | [0-9$])*;
QUOTED_NAME: '"' (~'"' | '""')* '"';
STRING: '\'' (~'\'' | '\'\'')* '\'' | '$$' .*? '$$';
NUMBER: NUMERAL;
NEXT_PARAMETER: '?';
NUMBERED_PARAMETER: '$' [0-9]+;

OPEN: '(';
CLOSE: ')';
OPEN_LIST: '[';
CLOSE_LIST: ']';
OPEN_STRUCT: '{';
CLOSE_STRUCT: '}';
COLON: ':';
COMMA: ',';
DOT: '.';
SEMICOLON: ';';
CAST_OPERATOR: '::';
PLUS: '+';
MINUS: '-';
STAR: '*';
DIVISION: '/' | '//' | '%';
POWER: '^' | '**';
CONCATENATION: '||';
EQUAL: '=';
COMPARISON: '==' | '<>' | '!=' | '<' | '<=' | '>' | '>=';

SPACE: [\p{White_Space}\uFEFF]+ -> skip;
LINE_COMMENT: '--' ~[\r\n]* -> skip;
COMMENT_START: '/*' -> pushMode(COMMENT), skip;

// No rule accepts these. They make lexing total, so that a script splits whatever is wrong with its statements.
UNCLOSED_QUOTE: ('\'' (~'\'' | '\'\'')* | '"' (~'"' | '""')*) EOF;
MALFORMED_NUMBER: NUMERAL LETTER;
NAMED_PARAMETER: '$' LETTER;
NAMED_ARGUMENT: '=>' | ':=';
UNEXPECTED: .;

fragment LETTER: [\p{Alphabetic}\p{Mark}_];
fragment DIGITS: [0-9]+ ('_' [0-9]+)*;
fragment NUMERAL: (DIGITS ('.' DIGITS?)? | '.' DIGITS) ([eE] [+-]? DIGITS)?;

// Comments nest, as in PostgreSQL.
mode COMMENT;
NESTED_START: '/*' -> pushMode(COMMENT), skip;
COMMENT_END: '*/' -> popMode, skip;
COMMENT_TEXT: (~[*/]+ | .) -> skip;
