use crate::{ReadOptions, parse_cost_table, parse_pairs};

fn costs(file: &str, options: &str) -> String {
    let options: ReadOptions = json5::from_str(options).unwrap();
    let entry = |&(value, cost): &(f64, Option<f64>)| format!("{value}={}", cost.map_or("_".into(), |c| c.to_string()));
    let table = parse_cost_table(file.as_bytes(), &options);
    table.map_or_else(|error| error.to_string(), |table| table.iter().map(entry).collect::<Vec<_>>().join(" "))
}

fn pairs(file: &str) -> String {
    let pairs = parse_pairs(file.as_bytes()).map(|pairs| pairs.into_iter().map(|(from, to)| format!("{from}>{to}")));
    pairs.map_or_else(|error| error.to_string(), |pairs| pairs.collect::<Vec<_>>().join(" "))
}

#[test]
fn one_cost_table_saved_many_ways() {
    let files = [
        "41,1\n81,2.5\n23,barrier\n",
        "41;1\r\n;\r\n81;2,5\r\n23;Barrier\r\n41;1\r\nNoData;NoData\r\n",
        "Natural,\n41,1\n81,2.5\nBuilt,\n23,barrier\nSource: survey of 2019\n",
        "41 = 1\n81 = 2.5\n23 = inf\n",
        "41: 1\n81: 2.5\n23: -1\n",
        "41:1\n81:2,5\n23:-1\n",
        "41 = 1 forest\n81 = 2.5 hay and pasture\n23 = NULL town\nend\n",
        "41,1,10 - 20 years\n81,2.5,5 to 10\n23,-1,built = 1\n* 2019 survey\n",
        "2010-2019, 30 m\nslope,class,cost\n0-5,41,1\n5-15,81,2.5\n>15,23,barrier\n",
        "Costs for lynx\n41;1\n81;2,5\n23;-1\n",
        "Costs for lynx\n41 1\n81 2.5\n23 -1\n",
        "Costs for lynx\n41 1 Oak\n81 2.5 Hay\n23 -1 Town\n",
        "Cost table\n41 1\n81 2.5\n23 -1\n",
        "2010-2019 costs\n41,1\n81,2.5\n23,barrier\n",
        "code:cost:cells\n41:1:900\n81:2.5:70\n23:-1:5\n",
        "value name cost cells\n41 - 1 900\n81 Hay 2.5 70\n23 Town -1 5\n",
        "# 2019\nOak and pine 41 1\nHay 81 2.5\nOld town 23 NA\n",
        "Costs for lynx, 2019,\n,,\nCode,Label,Friction\n41,\"Oak, pine\",1\n81,Hay,\"2,5\"\n23,Town,BARRIER\n",
        "Costs of 3 classes\n41 1\n81 2.5\n23 barrier\n",
        "cost\tvalue\n1\t41\n2.5\t81\nNA\t23\n",
        "1,41\n2.5,81\nbarrier,23\n",
        "OBJECTID,Value,Count,ResistanceValue\n1,41,900,1\n2,81,70,2.5\n3,23,5,barrier\n",
        ",from,to\n0,41,1.0\n1,81,2.5\n2,23,inf\n",
        ",0,1\n0,41,1.0\n1,81,2.5\n2,23,inf\n",
        "   value  cost\n0     41   1.0\n1     81   2.5\n2     23   inf\n",
        "  name code friction\n1  Oak   41      1.0\n2  Hay   81      2.5\n3 Town   23       NA\n",
        ",cost\n41,1.0\n81,2.5\n23,barrier\n",
        "\"class\" \"cost\"\n\"1\" 41 1\n\"2\" 81 2.5\n\"3\" 23 NA\n",
        "\"\";\"class\";\"cost\"\n\"1\";41;1\n\"2\";81;2,5\n\"3\";23;NA\n",
    ];
    let wrong: Vec<_> =
        files.iter().map(|f| (f, costs(f, "{}"))).filter(|(_, got)| got != "41=1 81=2.5 23=_").collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_cost_table_that_reads_in_two_ways_names_the_flag() {
    let cases = [
        ("class,lynx,otter\n41,1,9\n", "--table-columns", "{table_columns: 'class, Otter'}", "41=9"),
        ("41,1,9\n", "--table-columns", "{table_columns: '1,2'}", "41=1"),
        ("41;1,500\n", "--decimal", "{decimal: 'point', separator: 'tab'}", "41=1500"),
        ("41,1\n23,\n", "--blanks", "{blanks: 'missing'}", "41=1 23=_"),
        ("23,\n41,1\n", "--blanks", "{blanks: 'skip'}", "41=1"),
    ];
    for (file, flag, options, expected) in cases {
        assert!(costs(file, "{}").contains(flag), "{file:?}: {}", costs(file, "{}"));
        assert_eq!(costs(file, options), expected);
    }
}

#[test]
fn bad_cost_tables() {
    let cases = [
        ("41,1\n81,high\n", "line 2: \"high\" is not a number"),
        ("81,high\n41,1\n", "line 1: \"high\" is not a number"),
        ("class,cost\n#REF!,5\n41,1\n", "line 2: \"#REF!\""),
        ("41 1\n81 1 500\n23 9\n", "\"1 500\" is split"),
        ("id,value,cost\n1,41,high\n", "line 2: \"high\""),
        ("41,1\n41,2\n", "two costs, on lines 1 and 2"),
        ("41,1\n81,2,5\n", "\"2,5\" is split"),
        ("value,cost\n41,1,5\n81,2,5\n", "\"1,5\" is split"),
        ("41,1\nNA,5\n", "has no value"),
        ("value,cost\n", "no row holds"),
        ("{\"41\": 1}", "CSV"),
        ("II*\0", "--costs"),
        ("", "empty"),
    ];
    for (file, words) in cases {
        assert!(costs(file, "{}").contains(words), "{file:?}: {}", costs(file, "{}"));
    }
    assert!(costs("a,b\n1,2\n", "{table_columns: 'a,c'}").contains("names \"c\""));
}

#[test]
fn a_long_value_is_read_exactly_or_refused() {
    let table = parse_cost_table(b"576460752303423488,9999999999999999\n", &ReadOptions::default());
    assert_eq!(table.unwrap(), [(2f64.powi(59), Some(1e16))]);
    assert_eq!(
        costs("1,1\n576460752303423489,2\n", "{}"),
        "line 2: \"576460752303423489\" is past 2^53, and would be rounded to 576460752303423488; use smaller numbers"
    );
}

#[test]
fn a_rule_for_many_values_is_refused_wherever_it_stands() {
    let rules = [
        "41 42 43 = 1",
        "41 42=1",
        "1 234 = 5",
        "41,42,43 = 1",
        "41 43 : 1",
        "41:43:1",
        "0.5:1.5:1:2",
        "*:43:barrier",
        "0.5-1.5,1",
        "43-41,1",
        "41 - 43 1",
        ">= 41 1",
        "* = 5",
        "* = NULL",
        "*,5",
        "* 5",
    ];
    let others = ["", "11 = 50\n12 = 9\n", "11 50\n", "11,50\n", "11:50\n", "11;50;water\n", "value,cost\n11,50\n"];
    for rule in rules {
        for others in others {
            let refusal = |line: usize| {
                let rule = rule.replace('\t', " ");
                format!(
                    "line {line}: `{rule}` gives many values one cost; write one row for each value, or for a range of whole values such as 41-43"
                )
            };
            assert_eq!(costs(&format!("{others}{rule}\n"), "{}"), refusal(others.lines().count() + 1), "{others:?}");
            assert_eq!(costs(&format!("{rule}\n{others}"), "{}"), refusal(1), "{others:?}");
        }
    }
}

#[test]
fn no_other_column_stands_in_for_ranges() {
    let files =
        ["id,value,cost\n1,4.1-4.3,5\n", "value,cost,cells\n>41,5,900\n", "11;50\n41;43;1\n", "11 50\n41 43 1\n"];
    for file in files {
        let refusal = costs(file, "{}");
        assert!(refusal.starts_with("line 2: ") && refusal.contains("write one row for each value"), "{refusal}");
    }
    assert_eq!(costs("0-5,41,1\n", "{table_columns: '2,3'}"), "41=1");
}

#[test]
fn one_list_of_pairs_saved_many_ways() {
    let files = [
        "1,2,3,4\n0,9,8,7\n",
        "version 1\n0\tmy maps/a.map\t10\t10\t2\t1\t4\t3\t2.83\n1\ta.map\t10\t10\t9\t0\t7\t8\t8.8\n",
        "id;fromCol;fromRow;toCol;toRow\n1;2;1;4;3\n2;9;0;7;8\n",
        "Trips of 2019\nend_row,end_col,start_row,start_col\n3,4,1,2\n8,7,0,9\n",
        ",row0,col0,row1,col1\n0,1.0,2.0,3.0,4.0\n1,0.0,9.0,8.0,7.0\n",
        "\"r1\" \"c1\" \"r2\" \"c2\"\n\"1\" 1 2 3 4\n\"2\" 0 9 8 7\n",
        "start,target\n\"1,2\",\"(3, 4)\"\n\"0,9\",\"8,7\"\n",
        "1,2 3,4\n0,9 8,7\n",
        "Value: the shortest trips\n1,2,3,4\n0,9,8,7\n",
        "Trips from patch:3\n# value:1,value:5\nHedge:1\n1,2,3,4\n0,9,8,7\n",
        "name,from_row,from_col,to_row,to_col\npatch:1,1,2,3,4\npatch:2,0,9,8,7\n",
    ];
    for file in files {
        assert_eq!(pairs(file), "1,2>3,4 0,9>8,7", "{file:?}");
    }
}

#[test]
fn bad_pairs() {
    let cases = [
        ("1,2,3\n", "line 1: a pair is the four numbers"),
        ("1,2,3,4\n1,2,3,-4\n", "line 2: \"-4\""),
        ("1,2,3,4.5\n", "\"4.5\""),
        ("x1,y1,x2,y2\n1,2,3,4\n", "not coordinates"),
        ("version 1\n0 a.map 1 2\n", "9 fields"),
        ("from,to\n", "empty"),
    ];
    for (file, words) in cases {
        assert!(pairs(file).contains(words), "{file:?}: {}", pairs(file));
    }
}

#[test]
fn a_row_of_places_is_refused_and_repeated_wherever_it_stands() {
    let rows = [
        "value:1,value:5",
        "value:1",
        "PATCH:1;Patch:2",
        "\"value:1\",\"value:5\"",
        "value: 1, value: 5",
        "edge:west edge:east",
        "edge: west",
        "edge:top,edge:bottom",
        "xy:1,2,xy:3,4",
        "\"xy: 1, 2\",\"xy: 3, 4\"",
        "xy:(1,2),xy:(3,4)",
        "lonlat:-80.999123,36.144123,lonlat:-80.512345,36.212345",
        "0,0,value:5",
        "\"0,0\",xy: 3,4",
        "edge:north,2,3",
        "first trip,patch:1,patch:2",
        "from patch:1 to patch:2",
        "den.shp,ford.geojson",
    ];
    let settings = [("", ""), ("", "0,0,0,1\n"), ("0,0,0,1\n", ""), ("from,to\n", ""), ("r1,c1,r2,c2\n", "0,0,0,1\n")];
    for row in rows {
        for (above, below) in settings {
            let line = above.lines().count() + 1;
            let expected = format!(
                "line {line}: a pair is the four numbers from_row,from_col,to_row,to_col, but this row is `{row}`"
            );
            assert_eq!(pairs(&format!("{above}{row}\n{below}")), expected, "between {above:?} and {below:?}");
        }
    }
}

#[test]
fn a_range_stands_for_each_of_its_whole_values() {
    let files = [
        "11,50\n41-43,2\n",
        "11;50\n\"41\u{2013}43\";2\n",
        "11,50\n41 - 43,2\n",
        "11-11,50\n41 to 43,2\n",
        "11 50\n41..43 2\n",
        "11 50\n41 to 43 2\n",
        "11 = 50\n41 THRU 43 = 2 forest\n",
        "11:50\n41-43:2\n",
        "Open water 11 50\nOld forest 41-43 2\n",
        "id,value,cost\n1,11,50\n2,41-43,2\n",
        "value,cost,cells\n11,50,7\n41-43,2,900\n",
        "slope,class,cost\n0-5,11,50\n5-15,41-43,2\n",
        "11,50,1-9\n41-43,2,10 to 20\n42,2,5-6\n",
        "2010-2019 costs\n11 50\n41-43 2\n",
    ];
    for file in files {
        assert_eq!(costs(file, "{}"), "11=50 41=2 42=2 43=2", "{file:?}");
    }
    assert_eq!(costs("-3--2,barrier\n-1-1,4\n", "{}"), "-3=_ -2=_ -1=4 0=4 1=4");
    let refused = [
        ("11 50\n41 to 43 high\n", "line 2: \"high\" is not a number"),
        ("41 to 43 high\n11 50\n", "line 1: \"high\" is not a number"),
        ("41 to 43 high\n", "no row holds"),
        ("11,50\n41,2-3\n", "line 2: \"2-3\" is not a number"),
        ("0-5,1\n5-9,2\n", "the value 5 has two costs"),
        ("11 = 50\n1 3 5 thru 9 = 2\n", "line 2"),
        ("1-9000000000,1\n", "limit"),
    ];
    for (file, words) in refused {
        assert!(costs(file, "{}").contains(words), "{file:?}: {}", costs(file, "{}"));
    }
}

#[test]
fn a_column_of_speeds_is_not_taken_for_costs_unasked() {
    let as_conductances = |file: &str| {
        parse_cost_table(file.as_bytes(), &ReadOptions { conductance: true, ..ReadOptions::default() }).unwrap()
    };
    for file in ["class,speed\n41,80\n", "Suitability;code\n80;41\n", "class,area,PERMEABILITY\n41,7,80\n"] {
        assert!(costs(file, "{}").contains("--conductance"), "{file:?}");
        assert_eq!(as_conductances(file), [(41.0, Some(80.0))]);
    }
    assert_eq!(costs("class,speed\n41,80\n", "{table_columns: 'class,speed'}"), "41=80");
    assert_eq!(costs("class,speed_cost\n41,80\n", "{}"), "41=80");
    let both = "class,cost,speed\n41,2,80\n";
    assert_eq!((costs(both, "{}"), as_conductances(both)), ("41=2".to_owned(), vec![(41.0, Some(80.0))]));
}

#[test]
fn a_cost_table_names_its_classes() {
    let folder = tempfile::tempdir().unwrap();
    let names = |text: &str| {
        std::fs::write(folder.path().join("costs.csv"), text).unwrap();
        let table = crate::read_named_costs(folder.path().join("costs.csv"), &Default::default()).unwrap();
        Vec::from_iter(table.names.into_iter().map(|(value, name)| format!("{value} {name}")))
    };
    assert_eq!(
        names("source;value;NAME;cost\nsurvey;1;Wood;2,5\nguess;3-4;Town;barrier"),
        ["1 Wood", "3 Town", "4 Town"]
    );
    assert_eq!(names("1,5,Open water\n2,1,"), ["1 Open water"]);
    assert_eq!(names("value,cost\n1,barrier\n2,barrier"), [""; 0]);
}
