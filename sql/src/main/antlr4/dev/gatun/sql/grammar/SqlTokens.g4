// Keywords are lexed as WORD and then looked up by Tokenizer, which keeps this automaton small and quick to start.
lexer grammar SqlTokens;

// From ALL up to UNIT, each is the keyword of its own name. Those that SqlGrammar's `name` leaves out are reserved.
tokens {
    // An opening bracket around a query. Not a keyword.
    QUERY_OPEN,
    // The name in a call of a function that reads files. Not a keyword.
    READER,
    ALL, ANALYZE, AND, ANTI, ANY, ARRAY, AS, ASC, ASOF, AT, BETWEEN, BOTH, BY, CASE, CAST, CONSTRAINT, COPY, CREATE,
    CROSS, CURRENT, DATABASE, DEFAULT, DELETE, DESC, DESCRIBE, DISTINCT, DOUBLE, DROP, ELSE, END, ESCAPE, EXCEPT,
    EXCLUDE, EXISTS, EXPLAIN, EXPORT, EXTRACT, FALSE, FETCH, FILTER, FIRST, FOLLOWING, FOR, FROM, FULL, GLOB, GROUP,
    GROUPING, GROUPS, HAVING, IF, IGNORE, ILIKE, IMPORT, IN, INDEX, INNER, INSERT, INTERSECT, INTERVAL, INTO, IS,
    ISNULL, JOIN, KEY, LAMBDA, LAST, LATERAL, LEADING, LEFT, LIKE, LIMIT, MATERIALIZED, NAME, NATURAL, NEXT, NO, NOT,
    NOTNULL, NULL, NULLS, OFFSET, ON, ONLY, OR, ORDER, OTHERS, OUTER, OVER, OVERLAY, PARTITION, PLACING, POSITION,
    PRECEDING, PRECISION, PRIMARY, QUALIFY, RANGE, RECURSIVE, RENAME, REPLACE, RESPECT, RIGHT, ROW, ROWS, SELECT, SEMI,
    SET, SETS, SHOW, SIMILAR, SOME, SUBSTRING, SUMMARIZE, TABLE, TEMP, TEMPORARY, THEN, TIES, TIME, TO, TRAILING, TRIM,
    TRUE, TRUNCATE, TRY_CAST, UNBOUNDED, UNION, UNIQUE, UNKNOWN, UPDATE, USING, VALUES, VARYING, VIEW, WHEN, WHERE,
    WINDOW, WITH, WITHIN, WITHOUT, ZONE,
    // Any unit of an interval, such as `days`.
    UNIT,
    // Any reserved word that the grammar has no use for.
    RESERVED
}

WORD: LETTER (LETTER | [0-9$])*;
QUOTED_NAME: '"' (~'"' | '""')* '"';
STRING: '\'' (~'\'' | '\'\'')* '\'' | '$$' .*? '$$' | [eE] '\'' (~['\\] | '\\' . | '\'\'')* '\'';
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
BITWISE: '&' | '|' | '<<' | '>>';
OPERATOR: '||' | '->' | '->>' | '^@' | '@>' | '<@' | '&&';
TILDE: '~';
MATCH: '!~' | '!'? ('~*' | '~~' | '~~*') | '~~~';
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
