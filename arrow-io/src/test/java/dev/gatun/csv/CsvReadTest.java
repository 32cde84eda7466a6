package dev.gatun.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.csv.block.Lines;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people save them. In the tables here, ~ stands for a line end. */
class CsvReadTest {
    private static final String CLEAN =
            "name VARCHAR|day DATE|price DOUBLE / Ada|2024-01-31|1234.5 / Li Wei|2024-02-01|-2.0";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,day,price\nAda,2024-01-31,1234.5\nLi Wei,2024-02-01,-2",
                "\uFEFFname,day,price\r\nAda,2024-01-31,1234.5\r\n\r\n,,\r\nLi Wei,2024-02-01,-2\r\n,,\r\n  \r\n",
                "name\tday\tprice\rAda\t2024/01/31\t1.2345E+3\rLi Wei\t2024/2/1\t\u22122\r",
                "name;day;price\nAda;31.01.2024;1.234,5\nLi Wei;01.02.2024;-2\n",
                "sep=;\nname;day;price\nAda;31/01/24;1\u00A0234,50\nLi Wei;01/02/24;2-\n",
                "name|day|price|\nAda|1/31/2024|1,234.5|\nLi Wei|2/1/2024|(2)|\n",
                "name,day,price\nAda,31 Jan 2024,\"1,234.5\",\nLi Wei,1-FEB-2024,-2,\n",
                "name,day,price\nAda,31st January 2024,\"1234,5\"\nLi Wei,2024-Feb-01,\"-2,0\"\n",
                "name , day , price\n Ada , \"January 31, 2024\" , 1234.5\n \"Li Wei\" , Feb 1 2024, -2 \n",
                "\"name\",\"day\",\"price\"\n\"Ada\",\"2024-01-31\",\"1234.5\"\n\"\",\"\",\"\"\n\"Li Wei\",\"2024-02-01\",\"-2\"\n",
                "\"name\",\"day\",\"price\"\n\"Ada\",\"2024-01-31\",1234.5\n\"Li Wei\",\"2024-02-01\",-2\n",
                "# exported\n# by tool, build 2, final\nname,day,price\nAda,2024-01-31,1234.5\nLi Wei,2024-02-01,-2\n",
                "name,day,price\nAda,\"Jan 31, 2024\",1234.5\nLi Wei,\"February 1, 2024\",-2\n",
                "Sales, by day\nname;day;price\nAda;2024-01-31;1234,5\nLi Wei;2024-02-01;-2\n",
                "Sales,,\n,,\nname,day,price\nAda,2024-01-31,1234.5\nLi Wei,2024-02-01,-2\n",
                "From,2024-01-01\nTo,2024-12-31\nBy,Ann\n\nname,day,price\nAda,2024-01-31,1234.5\nLi Wei,2024-02-01,-2\n"
            })
    void readsLikeTheCleanFile(String text) throws IOException {
        assertThat(read(text, Map.of()).table()).isEqualTo(CLEAN);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            zip,phone~00501,+4930123456~10001,+4930123457 => zip VARCHAR|phone VARCHAR / 00501|+4930123456 / 10001|+4930123457
            a,b~1,""~2, => a BIGINT|b VARCHAR / 1| / 2|null
            a,b~"1",2~"3",4 => a VARCHAR|b BIGINT / 1|2 / 3|4
            a~1~~2~~ => a BIGINT / 1 / null / 2 / null
            a~1,5~2 => a DOUBLE / 1.5 / 2.0
            a~x;y~z;w => a VARCHAR / x;y / z;w
            a~99999999999999999999~1 => a DECIMAL(38,0) / 99999999999999999999 / 1
            a~9007199254740993~0.5 => a DECIMAL(38,1) / 9007199254740993.0 / 0.5
            a~0.30000000000000004~NaN~-inf~-0.0 => a DOUBLE / 0.30000000000000004 / nan / -inf / -0.0
            a~1e999~1 => a VARCHAR / 1e999 / 1
            ip,v~192.168.100.200,1.2.10~10.100.100.100,2.1.11 => ip VARCHAR|v VARCHAR / 192.168.100.200|1.2.10 / 10.100.100.100|2.1.11
            a,b~TRUE,9:05 PM~false,12:00 am => a BOOLEAN|b TIME / true|21:05:00 / false|00:00:00
            a~2024-01-31T10:00:00+02:00~2024-02-01 => a TIMESTAMPTZ / 2024-01-31 08:00:00+00 / 2024-02-01 00:00:00+00
            a~2024-01-31 10:00:00.123456789 => a TIMESTAMP_NS / 2024-01-31 10:00:00.123456789
            a,b~01/02/2024,13/02/2024 => a DATE|b DATE / 2024-02-01|2024-02-13
            a;b~1.234;0,5 => a BIGINT|b DOUBLE / 1234|0.5
            a,b~5" pipe,"Big" Bob~"x ""y""\",z => a VARCHAR|b VARCHAR / 5" pipe|"Big" Bob / x "y"|z
            a,b~"say \\"hi\\", twice",1 => a VARCHAR|b BIGINT / say "hi", twice|1
            a,b~"C:\\",1 => a VARCHAR|b BIGINT / C:\\|1
            a~x\\x00~y => a BLOB / x\\x00 / y
            ,a,A,a_1~1,2,3,4 => column0 BIGINT|a BIGINT|A_2 BIGINT|a_1 BIGINT / 1|2|3|4
            1,x~2,y => column0 BIGINT|column1 VARCHAR / 1|x / 2|y
            land,2023,2024~Peru,5,6 => land VARCHAR|2023 BIGINT|2024 BIGINT / Peru|5|6
            `# Source: census~n~1` => n BIGINT / 1
            `#id,n~1,2` => #id BIGINT|n BIGINT / 1|2
            People,~name,city~Ada,Rome => name VARCHAR|city VARCHAR / Ada|Rome
            Who,,Where,~a,b,c,d~e,f,g,h => a VARCHAR|b VARCHAR|c VARCHAR|d VARCHAR / e|f|g|h
            ,city~Ada,Rome~Li,Oslo => column0 VARCHAR|city VARCHAR / Ada|Rome / Li|Oslo
            n,"d"~1,"Jan 5, 2024" => n BIGINT|d VARCHAR / 1|Jan 5, 2024
            a,b~x,1~~y,n/a~z,3~w,4 => a VARCHAR|b VARCHAR / x|1 / y|n/a / z|3 / w|4
            """)
    void infers(String text, String table) throws IOException {
        assertThat(read(text.replace('~', '\n'), Map.of()).table()).isEqualTo(table);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            a~01/01/2024~01/02/2024 => line 3, column "a": "01/02/2024" may have the day or the month first. Set dateformat
            a;b~x;1.234 => line 2, column "b": "1.234" may be a fraction or thousands. Set decimal_separator
            a,b~"x~y",2~3~4,5 => line 4: expected 2 fields but found 1
            a,b~1,2,3~4,5,6 => line 2: expected 2 fields but found 3
            a,b~x,y,z~u,v,w => line 2: expected 2 fields but found 3
            a,b,c~1,2~3,4 => line 2: expected 3 fields but found 2
            a,b,c~x,y~z,1~w,2 => line 2: expected 3 fields but found 2
            name~Smith, Jo~Doe, Al => line 2: expected 1 field but found 2
            a,b~1,x~2,"y~3,z => line 3: a quote is opened and not closed
            a,b~1,"x~2,"y"~3,z => line 2: a quote is opened and not closed
            "a,b~1,2 => line 1: a quote is opened and not closed
            """)
    void refuses(String text, String message) {
        assertThatThrownBy(() -> read(text.replace('~', '\n'), Map.of())).hasMessageStartingWith(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            12345|1.5|BIGINT|DOUBLE
            12345|00501|BIGINT|VARCHAR
            12345|n/a|BIGINT|VARCHAR
            12345|99999999999999999999|BIGINT|VARCHAR
            12.25|9007199254740993|DOUBLE|VARCHAR
            12.25|0.12345678901234567891|DOUBLE|VARCHAR
            false|1|BOOLEAN|VARCHAR
            2024-01-31|2024-01-31 10:00|DATE|TIMESTAMP
            2024-01-31|01/02/2024|DATE|VARCHAR
            2024-01-31 10:00|2024-01-31 10:00+02|TIMESTAMP|TIMESTAMPTZ
            2024-01-31 10:00|2024-01-31 10:00:00.0000001|TIMESTAMP|TIMESTAMP_NS
            """)
    void aValueOutsideTheSampleIsNeverChangedToFit(String usual, String late, String type, String advised) {
        String row = usual + "," + "x".repeat(200) + "\n";
        String text = "v,pad\n" + row.repeat(680) + late + ",x\n" + row.repeat(6000);
        assertThatThrownBy(() -> read(text, Map.of()))
                .hasMessageStartingWith("line 682, column \"v\": cannot read \"%s\" as %s. Set ", late, type)
                .hasMessageContaining("types => {'v': '" + advised + "'}");
    }

    @Test
    void theSampleReachesTheEndOfTheFile() throws IOException {
        String text = "v,pad\n" + ("1,\"" + "x\n".repeat(3) + "y".repeat(200) + "\"\n").repeat(6000) + "1.5,x\n";
        assertThat(read(text, Map.of()).columns()).containsExactly("v DOUBLE", "pad VARCHAR");
    }

    @Test
    void freeTextKeepsItsSpaces() throws IOException {
        String text = IntStream.range(0, 30)
                .mapToObj(row -> row % 5 == 0 ? " note " + row + " , open\n" : "note " + row + ",open\n")
                .collect(Collectors.joining("", "note,status\n", ""));
        assertThat(read(text, Map.of()).rows().getFirst()).containsExactly(" note 0 ", "open");
        assertThat(read(text, Map.of("trim", false)).rows().getFirst()).containsExactly(" note 0 ", " open");
    }

    @Test
    void whatIsSkippedIsReported() throws IOException {
        Read read = read("Sales report\n\na,b\n1,2\n,\n,\r\n", Map.of());
        assertThat(read.table()).isEqualTo("a BIGINT|b BIGINT / 1|2 / null|null");
        assertThat(read.notices())
                .satisfiesExactly(
                        title -> assertThat(title).startsWith("skipped 2 lines above the table, from \"Sales report\""),
                        empty -> assertThat(empty).contains("rows that have no values, from line 5"));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            id,order_date~1,45322~2,45400.5 -> "45322" may be a spreadsheet's count of days. If so
            id,d~1,45322~2,45323~3,2024-02-02 -> "45322" may be a spreadsheet's count of days among dates
            a,b~1,2~a,b~3,4 -> line 3 repeats the header
            a,b~x,31-01-24~y,01-02-24 -> Set dateformat if it is a date
            a,b~x,"Wed, 31 Jan 2024" -> Set dateformat to read dates
            a,b~" 1,234.50 ",x~" 2,000.00 ",y~ - ,z -> Set nullstr => '-' if it means no value
            a b c~1 2 3 -> set delim => ' '
            "a,b"~"1,x" -> set delim => ',' and quote => ''
            """)
    void whatMayBeMeantOtherwiseIsReported(String text, String notice) throws IOException {
        assertThat(read(text.replace('~', '\n'), Map.of()).notices())
                .singleElement()
                .asString()
                .contains(notice);
    }

    @Test
    void ordinaryColumnsGetNoNotice() throws IOException {
        assertThat(read("salary,speed,days\n45322,45000,45001\n", Map.of()).notices())
                .isEmpty();
        assertThat(read("full name\nAda Lovelace\n", Map.of()).notices()).isEmpty();
    }

    @Test
    void commentsArePassedOver() throws IOException {
        Map<String, String> options = Map.of("comment", "#");
        assertThat(read("#x,y\na,b\n# 5\" pipe\n1,x#y\n#2,z\n\"#\",\"\n#\"\n#", options)
                        .table())
                .isEqualTo("a VARCHAR|b VARCHAR / 1|x#y / #|\n#");
        assertThatThrownBy(() -> read("a,b\n1,2\n# so,\"\n3,4\n# end\"\n", options))
                .hasMessageStartingWith("line 3: a quote is opened");
    }

    @Test
    void shortRowsArePaddedOrDroppedOnRequest() throws IOException {
        String text = "a,b,c\n1,x,2\n3\n4,y\n5,z,6\n";
        assertThat(read(text, Map.of("null_padding", true)).table())
                .isEqualTo("a BIGINT|b VARCHAR|c BIGINT / 1|x|2 / 3|null|null / 4|y|null / 5|z|6");
        assertThatThrownBy(() -> read(text + "7,w,8,9\n", Map.of("null_padding", true)))
                .hasMessageStartingWith("line 6: expected 3 fields but found 4");

        Read dropped = read(text, Map.of("ignore_errors", true));
        assertThat(dropped.table()).isEqualTo("a BIGINT|b VARCHAR|c BIGINT / 1|x|2 / 5|z|6");
        assertThat(dropped.notices()).singleElement().asString().endsWith("dropped 2 ragged rows, from line 3");
    }

    @Test
    void theSampleCanBeTheWholeFile() throws IOException {
        String row = "1,\"" + "x\n".repeat(100) + "\"\n";
        String text = "v,pad\n" + row.repeat(5300) + "1.5,x\n" + row.repeat(9000);
        assertThatThrownBy(() -> read(text, Map.of())).hasMessageContaining("cannot read \"1.5\"");
        assertThat(read(text, Map.of("sample_size", -1)).columns()).containsExactly("v DOUBLE", "pad VARCHAR");
    }

    @Test
    void optionsOverrideWhatIsFound() throws IOException {
        assertThat(read(
                                "x\ny\n'a:b':NA\n:7\n",
                                Map.of(
                                        "skip",
                                        2,
                                        "sep",
                                        ":",
                                        "quote",
                                        "'",
                                        "header",
                                        false,
                                        "nullstr",
                                        "NA",
                                        "names",
                                        List.of("p")))
                        .table())
                .isEqualTo("p VARCHAR|column1 BIGINT / a:b|null / |7");
        assertThat(read(
                                "a;b;c\n01/02/2024;1.234;007\n",
                                Map.of(
                                        "dateformat",
                                        "%m/%d/%Y",
                                        "decimal_separator",
                                        ",",
                                        "types",
                                        Map.of("C", "INTEGER")))
                        .table())
                .isEqualTo("a DATE|b BIGINT|c INTEGER / 2024-01-02|1234|7");
        assertThat(read(
                                "a,b\n20240131,31|01|24 5.30PM\n",
                                Map.of("dateformat", "%Y%m%d", "timestampformat", "%d|%m|%y %I.%M%p"))
                        .table())
                .isEqualTo("a DATE|b TIMESTAMP / 2024-01-31|2024-01-31 17:30:00");
        assertThat(read("1.005\n-3\n", Map.of("columns", Map.of("v", "DECIMAL(5,2)")))
                        .table())
                .isEqualTo("v DECIMAL(5,2) / 1.01 / -3.00");
        assertThat(read("v\n-30:00:01.5\n", Map.of("types", List.of("DURATION_MS")))
                        .table())
                .isEqualTo("v DURATION_MS / -30:00:01.5");
        assertThatThrownBy(() -> read("v\n1000\n", Map.of("types", List.of("DECIMAL(5,2)"))))
                .hasMessageContaining("cannot read \"1000\" as DECIMAL(5,2)");
        assertThatThrownBy(() -> read("qty\n1\n", Map.of("types", Map.of("qtx", "DATE"))))
                .hasMessageContaining("Did you mean \"qty\"?");
    }

    @Test
    void raggedRowsGoToTheRejectsFile() throws IOException {
        Path rejects = folder.resolve("rejects.csv");
        Read read = read("a,b\n1,x\n2\n3,y\n4,\"p\nq\",r\n", Map.of("rejects", rejects.toString()));
        assertThat(read.table()).isEqualTo("a BIGINT|b VARCHAR / 1|x / 3|y");
        assertThat(read.notices()).containsExactly("2 ragged rows were written to " + rejects);
        assertThat(Read.of(rejects, Map.of(), 64).rows())
                .extracting(row -> row.get(1) + " " + row.get(3))
                .containsExactly("3 2", "5 4,\"p\nq\",r");
        assertThatThrownBy(() -> Read.of(rejects, Map.of("rejects", rejects.toString()), 64))
                .hasMessageContaining("a file that is being read");
        assertThat(rejects).content().contains("expected 2 fields");
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "utf-16", "utf-16le"})
    void anotherEncodingMustBeNamed(String encoding) throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), "a,b\n1,x\n2,José\n", Charset.forName(encoding));
        assertThatThrownBy(() -> Read.of(file, Map.of(), 4)).hasMessageContaining("encoding => ");
        assertThat(Read.of(file, Map.of("encoding", encoding), 4).table())
                .isEqualTo("a BIGINT|b VARCHAR / 1|x / 2|José");
    }

    @Test
    void aLateInvalidByteIsReportedWithItsLine() throws IOException {
        Path file = Files.writeString(
                folder.resolve("t.csv"), "a,b\n" + "1,some text\n".repeat(9000) + "2,é\n", StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> Read.of(file, Map.of(), 1 << 14))
                .hasMessageStartingWith("line 9002: the byte 0xE9 is not valid UTF-8");
    }

    @Test
    void aRowPastTheLimitIsRefused() throws IOException {
        String text = "a,b\n" + "1,some text\n".repeat(9000) + "2," + "x".repeat(Lines.LONGEST_ROW + (3 << 20)) + "\n";
        Path file = Files.writeString(folder.resolve("t.csv"), text);
        assertThatThrownBy(() -> Read.of(file, Map.of(), 1 << 20))
                .hasMessageStartingWith("line 9002: the row is past the limit of 32 MB");
    }

    private Read read(String text, Map<String, ?> options) throws IOException {
        return Read.of(Files.writeString(folder.resolve("t.csv"), text), options, text.length() < 1000 ? 16 : 1 << 16);
    }
}
