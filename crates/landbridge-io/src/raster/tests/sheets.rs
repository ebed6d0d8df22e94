use super::{all_read_as, all_refused, open, reads_with};

const GRID: &str = "1 0 0/0 0 1/1 1 0";

#[test]
fn separators_quotes_and_line_ends() {
    all_read_as(
        GRID,
        &[
            "1,0,0\n0,0,1\n1,1,0",
            "\u{feff}1;0;0\r\n0;0;1\r\n1;1;0\r\n\u{1a}",
            "1\t0\t0\r0\t0\t1\r1\t1\t0\r",
            "  1   0 0\n\n0\t0 1 # shore\n1\u{a0}1\u{a0}0\n",
            "\"1\", \"0\", '0'\n0, 0, 1\n1, 1, 0\n",
            "sep=;\n1,0;0,0;0,0\n0,0;0,0;1,0\n1,0;1,0;0,0\n",
            "1,0 0,0 0,0\n0,0 0,0 1,0\n1,0 1,0 0,0\n",
            "\"1,0\",\"0,0\",0\n0,0,1\n1,1,0\n",
            "1,0,0,\n0,0,1\n1,1,0,,\n",
            "| a | b | c |\n|---|---|---|\n| 1 | 0 | 0 |\n| 0 | 0 | 1 |\n| 1 | 1 | 0 |\n",
        ],
    );
    let utf16: Vec<u8> = "\u{feff}1\t0\r\n".encode_utf16().flat_map(u16::to_be_bytes).collect();
    reads_with("{}", utf16, "1 0");
    reads_with("{}", b"Lagune d\xe9tail\n1,0\n", "1 0");
}

#[test]
fn titles_and_empty_rows() {
    all_read_as(
        GRID,
        &[
            "Reef map, east,\n,,\n1,0,0\n0,0,1\n1,1,0\n,,\n",
            "Reef map of 2019\nYear,2019,\n1,0,0\n,,\n0,0,1\n1,1,0\n",
            "Reef map 2019\n1 0 0\n0 0 1\n1 1 0\n",
            "Reef map, east, in May, second draft\n1,0,0\n0,0,1\n1,1,0\n",
            "Reef map\n1 0 0\n0 0 1\n1 1 0\n",
            ",,,\n,Reef,,\n,1,0,0\n,0,0,1\n,1,1,0\n",
            "\"Reef\nmap\"\n1,0,0\n0,0,1\n1,1,0\n",
            "# reef; depth < 2.5\n# 5 5 5\n1.000e+00 0.000e+00 0\n0 0 1\n1 1 0\n# end\n",
        ],
    );
    assert!(open("1,0\n,\n0,1\n", "{}").unwrap().notes()[0].contains("line 2"));
    assert!(open(",1,0\n,0,1\n", "{}").unwrap().notes()[0].contains("first column"));
    assert!(open("Reef,\n,\n1,0\n0,1\n,\n", "{}").unwrap().notes().is_empty());
}

#[test]
fn r_and_pandas() {
    all_read_as(
        GRID,
        &[
            "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,0,0\n\"2\",0,0,1\n\"3\",1,1,0\n",
            "\"\";\"V1\";\"V2\";\"V3\"\n\"1\";1;0;0\n\"2\";0;0;1\n\"3\";1;1;0\n",
            "\"V1\" \"V2\" \"V3\"\n\"1\" 1 0 0\n\"2\" 0 0 1\n\"3\" 1 1 0\n",
            "V1\tV2\tV3\n1\tTRUE\tFALSE\tFALSE\n2\tFALSE\tFALSE\tTRUE\n3\tTRUE\tTRUE\tFALSE\n",
            "     [,1] [,2] [,3]\n[1,]    1    0    0\n[2,]    0    0    1\n[3,]    1    1    0\n",
            ",0,1,2\n0,1,0,0\n1,0,0,1\n2,1,1,0\n",
            ",1,2,3\n1,1,0,0\n2,0,0,1\n3,1,1,0\n",
            "   0  1  2\n0  1  0  0\n1  0  0  1\n2  1  1  0\n",
            "0,1,2\nTrue,False,False\nFalse,False,True\nTrue,True,False\n",
            "0,1,2\n1.0,0.0,0.0\n0.0,0.0,1.0\n1.0,1.0,0.0\n",
            "Unnamed: 0,0,1,2\n0,1,0,0\n1,0,0,1\n2,1,1,0\n",
            "row,a,b,c\n7,1,0,0\n3,0,0,1\n9,1,1,0\n",
            "Reef,,,\n,west,mid,east\nnorth,1,0,0\nmid,0,0,1\nsouth,1,1,0\n",
            ",10,20,30\nA,1,0,0\nB,0,0,1\nC,1,1,0\n",
            "A,1,0,0\nB,0,0,1\nC,1,1,0\n",
        ],
    );
    all_read_as("1 5/2 5/3 5/4 5", &["V1,V2\n1,5\n2,5\n3,5\n4,5\n"]);
    all_read_as("0 1 2/3 4 5", &["0,1,2\n3,4,5\n"]);
    all_read_as("0 1/1 0", &["0,1\n1,0\n", ",0,1\n0,0,1\n1,1,0\n", "Big reef\n0 1\n1 0\n"]);
}

#[test]
fn missing_values() {
    all_read_as(
        "_ 1 _/_ _ _/0 _ 1",
        &[
            "NA 1 NaN\nnan null None\n0 - 1\n",
            "#N/A,1,n/a\n#N/A,inf,-Inf\n0,NoData,1\n",
            ",0,1,2\n0,,1.0,\n1,,,\n2,0.0,,1.0\n",
            "0,1,2\n,1.0,\n,,\n0.0,,1.0\n",
            ",a,b,c\nx,,1,\ny,,,\nz,0,,1\n",
        ],
    );
    all_read_as("_ 1 _/_ 0 _", &["a,b,c\n,1,\n,0,\n", ",a,b,c\n0,,1,\n1,,0,\n"]);
    all_read_as("1 _/_ 1", &["1,\n,1\n", "1\t\n\t1\n"]);
}

#[test]
fn the_file_shows_its_decimal_mark() {
    all_read_as("1500 2.5", &["1.500;2,5", "1,500\t2.5", "1 500,0;2,5", "\"1,500.0\",2.5"]);
    all_read_as("1.5 0.125", &["1,500;0,125", "1.500;0.125", "1.500 0.125"]);
    all_read_as("1234567 -1 1.5", &["1.234.567;\u{2212}1;1,500"]);
    all_read_as("1.5 2", &["1.500,2", "1.500\t2"]);
}

#[test]
fn a_file_that_reads_in_two_ways_names_the_flag() {
    let cases = [
        ("0,1,2\n1,0,1\n", "--header", "{header: true}", "1 0 1", "{header: false}", "0 1 2/1 0 1"),
        ("0,1\n1,0\n2,1\n", "--row-labels", "{row_labels: true}", "1/0/1", "{row_labels: false}", "0 1/1 0/2 1"),
        ("n,b\n1,7\n2,7\n", "--row-labels", "{row_labels: true}", "7/7", "{row_labels: false}", "1 7/2 7"),
        ("a,b\n1,7,7\n0,7,7\n", "--row-labels", "{row_labels: true}", "7 7/7 7", "{row_labels: false}", "1 7 7/0 7 7"),
        ("1,500;2\n", "--decimal", "{decimal: 'comma'}", "1.5 2", "{decimal: 'point'}", "1500 2"),
        ("1.500;2\n", "--decimal", "{decimal: 'comma'}", "1500 2", "{decimal: 'point'}", "1.5 2"),
        ("1,\n,\n0,1\n", "--blanks", "{blanks: 'skip'}", "1 _/0 1", "{blanks: 'missing'}", "1 _/_ _/0 1"),
        (",1,\n,0,1\n", "--blanks", "{blanks: 'skip'}", "1 _/0 1", "{blanks: 'missing'}", "_ 1 _/_ 0 1"),
        ("x,y,z\n5,5,1\n", "--header", "{header: true}", "5 5 1", "{header: true, row_labels: true}", "5 1"),
    ];
    for (file, flag, one, first, other, second) in cases {
        all_refused(&[(file, flag)]);
        reads_with(one, file, first);
        reads_with(other, file, second);
    }
    let coordinates = ",500,530,560\n90,1,0,0\n60,0,0,1\n30,1,1,0\n";
    all_refused(&[(coordinates, "--header")]);
    reads_with("{header: true}", coordinates, GRID);
    reads_with("{separator: 'space'}", "1,5\n2,5\n", "1.5/2.5");
}

#[test]
fn a_short_count_is_judged_by_the_values_beside_it() {
    all_read_as("2 1.5/3 4", &["0,1\n2.0,1.5\n3.0,4.0\n", "1;2\n2,0;1,5\n3,0;4,0\n"]);
    let asked = [
        ("0,1\n2.5,1.25\n,7.5\n3.5,0.5\n", "--header", "2.5 1.25/_ 7.5/3.5 0.5"),
        ("0\n4.5\n2.25\n", "--header", "4.5/2.25"),
        ("1,2,3\n41,11,11\n81,41,11\n", "--header", "41 11 11/81 41 11"),
        ("0,1,2\n11,41,81\n", "--header", "11 41 81"),
        ("0,1\n-10,-20\n-30,-10\n", "--header", "-10 -20/-30 -10"),
        ("y,0,1\n0,1,0\n1,0,0\n", "--header", "1 0/0 0"),
        ("0,1.0,0.0\n1,0.0,0.0\n", "--row-labels", "1 0/0 0"),
        ("1,41,11\n2,11,11\n3,81,41\n", "--row-labels", "41 11/11 11/81 41"),
    ];
    for (file, flag, without) in asked {
        all_refused(&[(file, flag)]);
        reads_with(if flag == "--header" { "{header: true}" } else { "{row_labels: true}" }, file, without);
    }
    let notes = |file, options| open(file, options).unwrap().notes().concat();
    for (file, flag) in [("0,1\n5,3\n", "--header"), ("1,2,3\n1,0,0\n", "--header"), ("1,0\n2,1\n", "--row-labels")] {
        assert!(notes(file, "{}").contains(flag), "{file:?}");
        assert_eq!(notes(file, "{header: false, row_labels: false}"), "");
    }
    for file in ["0,1\n1,0\n", "0,1\n-1,-1\n0,0\n", "0\n0\n1\n", "0,1\nNone,None\n", "1,2\n3,4\n", "1\n5.5\n7.5\n"] {
        assert_eq!(notes(file, "{}"), "", "{file:?}");
        reads_with("{}", file, &file.trim().replace(',', " ").replace('\n', "/").replace("None", "_"));
    }
}

#[test]
fn dashes_under_a_header_may_be_units() {
    for file in ["a,b\n-,-\n1,0\n", ",a,b\n,-,-\n0,1,0\n", "west east\n-- --\n1 0\n", ",a,b\nunit,-,-\nnorth,1,0\n"] {
        all_refused(&[(file, "--blanks skip")]);
        reads_with("{blanks: 'skip'}", file, "1 0");
    }
    reads_with("{blanks: 'missing'}", "a,b\n-,-\n1,0\n", "_ _/1 0");
    all_read_as("_ _/1 0", &["a,b\nNA,NA\n1,0\n", "-,-\n1,0\n"]);
    all_read_as("_ _/_ _/1 0", &["a,b\n-,-\n-,-\n1,0\n"]);
    assert!(open("a,b\n-,-\n1,-\n", "{}").unwrap().notes()[0].contains("--blanks skip"));
}

#[test]
fn a_slip_is_never_taken_for_a_title_or_a_label() {
    all_refused(&[
        ("1,0,1\n1,O,1\n", "line 2: \"O\" is not a number"),
        ("1,O,1\n1,0,1\n", "line 1: \"O\""),
        ("l,0,1\n1,0,1\n1,1,1\n", "line 1: \"l\""),
        ("l 0 1\n1 0 1\n", "line 1: \"l\""),
        ("l,0,1\n", "\"l\""),
        ("x,x,x\n1,0,1\n", "line 1: \"x\""),
        ("x,0,1\nx,0,1\n", "line 1: \"x\""),
        ("1,0\r\n\r\n#DIV/0!,1\r\n", "line 3: \"#DIV/0!\""),
        ("1,0\n###,1\n", "line 2: \"###\""),
        ("1,0\n0,1\nTotal,1\n", "\"Total\""),
        ("1,1e999\n", "\"1e999\""),
        ("1.5;2,5\n", "different decimal marks"),
        ("1,0,1\n1,0\n", "the row on line 2 has 2 values, but line 1 has 3"),
        ("1 0\n1 0 1\n", "the row on line 1 has 2 values, but line 2 has 3"),
        ("a,b,c\n1,0\n", "the row on line 2 has 2 values, but line 1 has 3"),
        ("a,b\n", "empty"),
        (",,\n,,\n", "empty"),
        (" \n", "empty"),
    ]);
}

#[test]
fn whole_numbers_take_a_narrow_type() {
    let types = [("0 255 NA", "uint8"), ("1 -1", "int16"), ("-1 2000000001", "int32"), ("1 -1 3000000001", "float64")];
    for (file, dtype) in types {
        assert_eq!(open(file, "{}").unwrap().dtype(), dtype);
        reads_with("{}", file, &file.replace("NA", "_"));
    }
}
