package config

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"secaudit/internal/check"
	"secaudit/internal/config/tree"
)

type portRange struct{ first, last int }

// portsOf names the worst that a firewall rule of any cloud lets through: "all", "admin", "data", "other", "web" or
// "none".
func portsOf(rule *tree.Node) *tree.Node {
	values := func(keys ...string) (found []*tree.Node) {
		for _, child := range rule.Entries() {
			if slices.ContainsFunc(keys, func(key string) bool { return isKey(check.Word{Text: key}, child.Key) }) {
				found = append(found, child.Items()...)
			}
		}
		return found
	}
	protocols := values("protocol", "ip_protocol")
	from, to := values("from_port", "from"), values("to_port", "to")
	ports := values("ports", "port", "port_range", "destination_port_range", "destination_port_ranges")
	if len(protocols) == 1 && isOneOf(protocols[0].Text, "-1", "all") {
		return rule.Derive(tree.Scalar, "all")
	}
	if len(protocols) == 1 && isOneOf(protocols[0].Text, "icmp", "icmpv6", "1", "58", "esp", "ah", "gre") {
		return rule.Derive(tree.Scalar, "none")
	}
	if len(ports) == 1 && ports[0].Kind == tree.Map {
		return portsOf(ports[0])
	}
	if slices.ContainsFunc(slices.Concat(from, to, ports), func(port *tree.Node) bool { return port.Kind != tree.Scalar }) {
		return rule.Derive(tree.Unknown, "")
	}
	var ranges []portRange
	if len(from) == 1 && len(to) == 1 {
		ranges = append(ranges, parsePorts(from[0].Text+"/"+to[0].Text))
	}
	for _, port := range ports {
		for part := range strings.SplitSeq(port.Text, ",") {
			ranges = append(ranges, parsePorts(strings.TrimSpace(part)))
		}
	}
	if len(ranges) == 0 && (len(protocols) != 1 || protocols[0].Kind != tree.Scalar) {
		return rule.Derive(tree.Unknown, "")
	}
	fact := rule.Derive(tree.Scalar, exposure(ranges))
	fact.Detail = fmt.Sprint(slices.SortedFunc(slices.Values(ranges), func(a, b portRange) int { return a.first - b.first }))
	return fact
}

// parsePorts reads "22", "20-25", "20/25", and "*" or "-1" for every port.
func parsePorts(text string) portRange {
	if text == "*" || strings.HasPrefix(text, "-1") {
		return portRange{0, 65535}
	}
	low, high, _ := strings.Cut(strings.Replace(text, "-", "/", 1), "/")
	first, _ := strconv.ParseFloat(low, 64) // a program that writes JSON may give 22.0
	last, _ := strconv.ParseFloat(high, 64)
	return portRange{int(first), max(int(first), int(last))}
}

// exposure sorts port ranges into the classes of portsOf. A rule that names no port opens them all.
func exposure(ranges []portRange) string {
	covers := func(ports ...int) bool {
		return slices.ContainsFunc(ranges, func(r portRange) bool {
			return slices.ContainsFunc(ports, func(port int) bool { return r.first <= port && port <= r.last })
		})
	}
	switch {
	case len(ranges) == 0 || slices.ContainsFunc(ranges, func(r portRange) bool { return r.first <= 1 && r.last >= 65535 }):
		return "all"
	case covers(21, 22, 23, 135, 139, 445, 2375, 2376, 3389, 5900, 5985, 5986, 10250):
		return "admin"
	case covers(1433, 1521, 2049, 2181, 2379, 3306, 5432, 5439, 5601, 5672, 5984, 6379, 9042, 9092, 9200, 9300, 11211, 27017):
		return "data"
	case slices.ContainsFunc(ranges, func(r portRange) bool { return r.first != r.last || r.first != 80 && r.first != 443 }):
		return "other"
	}
	return "web"
}
