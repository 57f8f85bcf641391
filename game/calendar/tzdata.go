//go:build !offline

package calendar

import _ "time/tzdata" // the container's image has none, and the page's module needs none
