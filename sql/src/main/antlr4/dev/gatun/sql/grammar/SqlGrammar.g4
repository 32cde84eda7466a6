// Most decisions here need a token or two of lookahead, which keeps SLL prediction enough and a cold start short.
// What Gatun lacks is not in the grammar: SyntaxErrors names it from the words at which parsing stops.
parser grammar SqlGrammar;

options { tokenVocab = SqlTokens; }

singleStatement: statement ';'* EOF;

singleExpression: expression EOF;

singleType: type EOF;

statement
    : query                                                                                      # queryStatement
    | EXPLAIN ANALYZE? query                                                                     # explain
    | create VIEW ifNotExists? tableName columnNames? AS query                                   # createView
    | create TABLE ifNotExists? tableName (columnNames? AS query | columnDefinitions)            # createTable
    | INSERT INTO tableName (BY (NAME | POSITION))? columnNames? (BY NAME)? (query | DEFAULT VALUES) # insert
    | DELETE FROM tableName (AS? name)? (WHERE expression)?                                      # delete
    | TRUNCATE TABLE? tableName                                                                  # truncate
    | UPDATE tableName (AS? name)? SET assignment (',' assignment)* (WHERE expression)?          # update
    | (EXPORT | IMPORT) DATABASE STRING                                                          # database
    | CREATE INDEX ifNotExists? name ON tableName '(' indexKey (',' indexKey)* ')'               # createIndex
    | DROP INDEX (IF EXISTS)? name                                                               # dropIndex
    | DROP (TABLE | VIEW) (IF EXISTS)? tableName                                                 # drop
    | COPY (tableName columnNames? | bracketedQuery) TO STRING copyOptions?                      # copy
    | COPY tableName columnNames? FROM STRING copyOptions?                                       # copyFrom
    | SET (TIME ZONE | setting = name ('=' | TO)) (STRING | NUMBER | TRUE | FALSE | name)        # set
    ;

tableName: name ('.' name)*;

create: CREATE (OR REPLACE)? (TEMP | TEMPORARY)?;

assignment: name '=' cell;

ifNotExists: IF NOT EXISTS;

columnDefinitions: '(' columnDefinition (',' (columnDefinition | tableKey))* ','? ')';

columnDefinition: name type columnOption*;

columnOption: NOT? NULL | DEFAULT value | keyKind;

tableKey: keyKind columnNames;

keyKind: (CONSTRAINT name)? (PRIMARY KEY | UNIQUE);

copyOptions: WITH? '(' copyOption (',' copyOption)* ')';

copyOption: key = ~(',' | ')') (columnNames | word = ~(',' | ')' | '(' | '[' | '{') | optionValue)?;

readerOption: key = ~(',' | ')') (NAMED_ARGUMENT | '=') optionValue;

optionValue
    : list = '[' (expression (',' expression)* ','?)? ']'
    | struct = '{' (optionField (',' optionField)* ','?)? '}'
    | expression
    ;

optionField: key = ~'}' ':' expression;

query
    : (WITH RECURSIVE? definition (',' definition)*)? union (orderBy ','?)? (limit offset? | offset limit?)?
    | inspection = (DESCRIBE | DESC | SHOW | SUMMARIZE) (query | tableName | STRING)
    ;

definition: name columnNames? AS (NOT? MATERIALIZED)? bracketedQuery;

// QueryBrackets tells the two kinds of opening bracket apart, which could otherwise take any amount of lookahead.
subquery: QUERY_OPEN query ')';

bracketedQuery: (QUERY_OPEN | '(') query ')';

union: intersection (unionOperator intersection)*;

unionOperator: UNION (ALL | DISTINCT)? (BY NAME)? | EXCEPT (ALL | DISTINCT)?;

intersection: queryBody (intersectOperator queryBody)*;

intersectOperator: INTERSECT (ALL | DISTINCT)?;

queryBody
    : (selectList from? | from selectList?) (WHERE where = expression)? groupBy? (HAVING having = expression)?
      (WINDOW namedWindow (',' namedWindow)*)? (QUALIFY qualify = expression)?  # select
    | VALUES row (',' row)* ','?                                                # values
    | TABLE tableName                                                           # wholeTable
    | bracketedQuery                                                            # nestedQuery
    ;

selectList: SELECT (DISTINCT (ON '(' expressions ')')? | ALL)? selectItem (',' selectItem)* ','?;

// After AS any word is an alias, even a reserved one.
selectItem: name ':' expression | expression (AS label = . | name)?;

starChanges
    : (EXCLUDE (column | '(' column (',' column)* ','? ')'))?
      (REPLACE '(' replacement (',' replacement)* ','? ')')?
      (RENAME (renaming | '(' renaming (',' renaming)* ','? ')'))?
    ;

column: name ('.' name)?;

replacement: expression AS name;

renaming: column AS name;

namedWindow: name AS window;

// ROWS may be a function's name, so a frame can follow neither a comma nor a window of that name.
window
    : '(' base = ~(PARTITION | ORDER | ROWS | RANGE | GROUPS | ')')? (PARTITION BY expression (',' expression)*)?
      orderBy? frame? ')'
    ;

frame: (ROWS | RANGE | GROUPS) (BETWEEN bound AND bound | bound) (EXCLUDE (CURRENT ROW | GROUP | TIES | NO OTHERS))?;

bound: CURRENT ROW | (UNBOUNDED | value) (PRECEDING | FOLLOWING);

from: FROM joined (',' joined)* ','?;

joined: relation join*;

join
    : (CROSS | NATURAL joinKind?) JOIN relation
    | ASOF? joinKind? JOIN joined (ON expression | USING columnNames)
    ;

joinKind: INNER | (LEFT | RIGHT | FULL) OUTER? | SEMI | ANTI;

// Every source sees those to its left, so LATERAL changes nothing.
relation: LATERAL? source (AS? name columnNames?)?;

source
    : tableName                  # table
    | STRING                     # file
    | READER '(' optionValue (',' readerOption)* ','? ')' # reader
    | plainName '(' expressions? ')' (WITH ordinality = WORD)? # tableFunction
    | subquery                   # derivedTable
    | '(' joined ')'             # bracketedJoin
    ;

// An index serves both directions.
indexKey: name (ASC | DESC)?;

columnNames: '(' name (',' name)* ')';

row: '(' cell (',' cell)* ','? ')';

cell: DEFAULT | expression;

groupBy: GROUP BY (ALL | groupItem (',' groupItem)* ','?);

// ROLLUP and CUBE are read as calls, and brackets as rows.
groupItem: GROUPING SETS '(' groupItem (',' groupItem)* ','? ')' | expression;

orderBy: ORDER BY orderItem (',' orderItem)*;

orderItem: (ALL | expression) (ASC | DESC)? (NULLS (FIRST | LAST))?;

limit: LIMIT (ALL | expression) | FETCH (FIRST | NEXT) expression? (ROW | ROWS) ONLY;

offset: OFFSET expression (ROW | ROWS)?;

expressions: expression (',' expression)* ','?;

expression: conjunction (OR conjunction)*;

conjunction: predicate (AND predicate)*;

// In this rule and the next, an earlier alternative binds tighter. The order is PostgreSQL's.
predicate
    : value                                                    # plainValue
    | predicate NOT? BETWEEN value AND value                   # between
    | predicate NOT? IN value                                  # in
    | predicate (NOT? (op = (LIKE | ILIKE | GLOB) | op = SIMILAR TO) | op = ('~' | MATCH)) value (ESCAPE value)? # like
    | predicate op = ('=' | COMPARISON) (ANY | SOME | ALL) (subquery | '(' expression ')') # quantified
    | predicate op = ('=' | COMPARISON) predicate              # comparison
    | predicate IS NOT? DISTINCT FROM predicate                # distinctFrom
    | predicate (IS NOT? op = (NULL | UNKNOWN | TRUE | FALSE) | NOT op = NULL | op = (ISNULL | NOTNULL)) # test
    | NOT predicate                                            # not
    ;

value
    : primary                            # plainPrimary
    | value '[' first = expression? slice? ']' # subscript
    | value member                       # fieldAccess
    | value '::' type                    # postfixCast
    | op = ('+' | '-') value             # signed
    | value AT TIME ZONE value           # atTimeZone
    | value op = POWER value             # binary
    | value op = ('*' | DIVISION) value  # binary
    | value op = ('+' | '-') value       # binary
    | op = '~' value                     # signed
    | value op = BITWISE value           # binary
    | value op = OPERATOR value          # binary
    ;

slice: ':' (last = expression | '-')? (':' step = expression?)?;

primary
    : literal                                                                           # plainLiteral
    | (NEXT_PARAMETER | NUMBERED_PARAMETER)                                             # parameter
    | '*' starChanges                                                                   # star
    | '(' expressions? ')'                                                              # bracketed
    | prefix = (EXISTS | ARRAY)? subquery                                                # nested
    | CASE operand = expression? branch+ (ELSE otherwise = expression)? END             # case
    | (CAST | TRY_CAST) '(' expression AS type ')'                                      # cast
    | INTERVAL (STRING UNIT? | (NUMBER | NEXT_PARAMETER | NUMBERED_PARAMETER | '(' expression ')') UNIT) # interval
    | EXTRACT '(' (name | STRING) FROM expression ')'                                   # extract
    | POSITION '(' predicate ')'                                                        # position
    | SUBSTRING '(' expressions (FROM first = expression)? (FOR length = expression)? ')' # substring
    | TRIM '(' side = (BOTH | LEADING | TRAILING)? head = expressions? (FROM tail = expressions)? ')' # trim
    | OVERLAY '(' expressions (PLACING expression FROM expression (FOR expression)?)? ')' # overlay
    | (plainName | LEFT | RIGHT) invocation                                             # call
    | LAMBDA names ':' expression                                                       # lambda
    | prefix = ARRAY? '[' (expressions comprehension?)? ']'                             # list
    | prefix = WORD? '{' (entry (',' entry)* ','?)? '}'                                 # entries
    | name NAMED_ARGUMENT expression                                                    # named
    | literalType STRING                                                                # typedLiteral
    | name                                                                              # plainColumn
    ;

// After a dot any word is a name, even a reserved one.
member: '.' ('*' starChanges | word = ~'*' invocation?);

invocation
    : '(' (DISTINCT | ALL)? expressions? orderBy? nullTreatment? close = ')' withinGroup? filter? (nullTreatment? over)?
    ;

withinGroup: WITHIN GROUP '(' orderBy ')';

nullTreatment: (IGNORE | RESPECT) NULLS;

over: OVER (name | window);

comprehension: FOR names IN list = expression (IF condition = expression)?;

names: name (',' name)*;

entry: expression ':' expression;

literal: NUMBER | STRING | TRUE | FALSE | NULL;

branch: WHEN expression THEN expression;

filter: FILTER '(' WHERE? expression ')';

type
    : (literalType | INTERVAL) ('(' (NUMBER (',' NUMBER)* ')' zoneOption? | typePart (',' typePart)* ','? ')'))?
      dimension*
    ;

// A struct's field, or a map's key or value.
typePart: type | field = ~(',' | ')') type;

dimension: ARRAY? '[' NUMBER? ']' | ARRAY;

literalType: (DOUBLE PRECISION | plainName VARYING?) zoneOption?;

zoneOption: (WITH | WITHOUT) TIME ZONE;

// Those besides plainName have a syntax of their own when a bracket follows.
name: plainName | BETWEEN | EXTRACT | INTERVAL | OVERLAY | POSITION | SUBSTRING | TRIM | VALUES;

plainName
    : WORD | QUOTED_NAME | UNIT | COPY | CURRENT | DOUBLE | DROP | ESCAPE | EXCLUDE | EXISTS | EXPLAIN | FILTER | FIRST
    | FOLLOWING | GROUPING | GROUPS | IF | IGNORE | INSERT | KEY | LAST | MATERIALIZED | NAME | NEXT | NO | NULLS
    | OTHERS | OVER | PARTITION | PRECEDING | PRECISION | RANGE | RECURSIVE | RENAME | REPLACE | RESPECT | ROW | ROWS
    | SET | SETS | TEMP | TEMPORARY | TIES | TIME | UNBOUNDED | UNKNOWN | VARYING | VIEW | WITHIN | WITHOUT | ZONE
    | DATABASE | DELETE | EXPORT | IMPORT | INDEX | TRUNCATE | UPDATE
    ;
