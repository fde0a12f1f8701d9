"""The pictures on the counters: SVG paths in a box from -10 to 10, filled by the even-odd rule."""

from collections.abc import Mapping

from rulesets.walkers.content import Kind

# Side views, facing right.
SYMBOLS: Mapping[Kind, str] = {
    "walker": "M-6-6-4-9H2L4-7H10V-5.5H4.5L4-1H2L5 3 3 8H6V10H0L2 3.5-1-1H-2L-2.5 4-5.5 8H-3"
    "V10H-9L-5 3-5-1-6-2ZM-1-7.5V-5H2.5V-6L1.5-7.5Z",
    "landship": "M-10 0H-8V-3H-6V-8H-4V-6H-1V-2H1V-4H4V-3.5H9V-2.5H4.5V0H10L8 3H-9Z"
    "M-5-5V-3.5H-2V-5ZM-7 4H6A2 2 0 0 1 6 8H-7A2 2 0 0 1-7 4Z"
    "M-7 5V7H-5V5ZM-3.3 5V7H-1.3V5ZM.3 5V7H2.3V5ZM4 5V7H6V5Z",
    "iron_gear": "M-10 1V-3H-7V-6H-6V-10H-5V-8H-1V-10H0V-6H1V-3H3V-5H10V-3.8H6V-1H10V2L7 6H-8Z"
    "M-5-6.5V-5H-1V-6.5ZM-3-2 0-.3V3L-3 4.7-6 3V-.3ZM-3 0-4.3 1.4-3 2.8-1.7 1.4Z"
    "M-8 7H7L6 9H-7Z",
    "iron_gear_walker": "M-2.5-10-1-8.5H1L2.5-10V-6H6V-8H7.5V-6H9V2H6V-2H4L3 2 5.5 4V8"
    "H7V10H1.5V4H-1.5V10H-7V8H-5.5V4L-3 2-4-2H-6V2H-9V-6H-7.5V-8H-6V-6H-2.5Z"
    "M0-4.5 2-2.5 0-.5-2-2.5Z",
    "hover": "M-9-6H-6.5V-1H-3L-1-4H4L7-1 10 1V2H-9ZM0-3-1-1H5L3.5-3Z"
    "M-8 3H8A1.5 1.5 0 0 1 8 6H-8A1.5 1.5 0 0 1-8 3ZM-8 7.5H-3V8.5H-8ZM-1 7.5H6V8.5H-1Z",
    "flyer": "M10 0 7 1.5H3L-1 9H-3.5L-2 1.5-6.5 1-8.5 4H-10L-9 0-10-4H-8.5L-6.5-1"
    "-2-1.5-3.5-9H-1L3-1.5H7ZM4-.6V.6H6.5L7.5 0 6.5-.6Z",
}
