// What a family's table adds to the live table.
import "./line.js";
import "./noticeboard.js";
import "./members.js";
import "./call.js";
