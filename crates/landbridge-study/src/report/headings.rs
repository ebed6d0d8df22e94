//! The headings and units of a page's columns, from their keys.

use landbridge_view::{Column, Table};

use super::Terms;
use super::terms::SQUARE_METRES_A_HECTARE;

impl Terms<'_> {
    pub fn head(&self, table: &mut Table) {
        table.columns.iter_mut().for_each(|column| self.head_column(column));
    }

    fn head_column(&self, column: &mut Column) {
        let measured = |name: &str, (unit, factor): (&str, f64)| (format!("{name} ({unit})"), factor);
        let hectares = ("ha", 1.0 / SQUARE_METRES_A_HECTARE);
        let plain = |name: &str| (name.to_owned(), 1.0);
        (column.heading, column.factor) = match &*column.key {
            "cost" => plain(&self.of_costs("cost")),
            "cost_so_far" => plain(&self.of_costs("spent")),
            "length" => measured("length", self.length_unit()),
            "area_m2" => measured("area", hectares),
            "connected_area" => measured("connected area", ("cells", 1.0)),
            "connected_area_m2" => measured("connected area", hectares),
            "gain" => measured("gain", self.area_unit()),
            "gain_per_cost" => measured("gain per cost", self.area_unit()),
            "cut_off" => plain("cuts off (cells)"),
            "resistance" => plain("resistance (ohms)"),
            "current" => plain("current (A)"),
            "d_pc" => plain("PC lost (%)"),
            "d_iic" => plain("IIC lost (%)"),
            "intra" | "flux" | "connector" => plain(&format!("{} (%)", column.key)),
            "from_name" => plain("from"),
            "to_name" => plain("to"),
            "from" | "to" => plain(&format!("{} number", column.key)),
            "patches" => plain("joins patches"),
            "names" => plain("joins"),
            "col" => plain("column"),
            _ => plain(&column.heading),
        };
        column.is_list = column.key == "patches";
        column.decimals = match &*column.key {
            "x" | "y" => Some(self.coordinate_decimals()),
            "row" | "col" | "from_row" | "from_col" | "to_row" | "to_col" => Some(0),
            "patch" | "node" | "place" | "link" | "corridor" | "route" | "stage" | "from" | "to" => Some(0),
            _ => None,
        };
    }

    /// Enough to tell a tenth of a cell.
    fn coordinate_decimals(&self) -> usize {
        let side = self.study.map.georef().map_or(1.0, |georef| georef.transform()[1].hypot(georef.transform()[4]));
        (1.0 - side.log10()).ceil().clamp(0.0, 12.0) as usize
    }
}
