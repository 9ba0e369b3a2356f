package plan

import "strings"

// ARNPlace returns the region and the account in
// "arn:partition:service:region:account:resource". Either may be empty.
func ARNPlace(arn string) (region, account string) {
	if fields := strings.SplitN(arn, ":", 6); len(fields) == 6 {
		return fields[3], fields[4]
	}
	return "", ""
}

// ARNRegion is [ARNPlace] for the region alone.
func ARNRegion(arn string) string {
	region, _ := ARNPlace(arn)
	return region
}
