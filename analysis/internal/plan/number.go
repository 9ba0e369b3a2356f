package plan

import (
	"math/big"
	"strconv"
)

// NumberText writes a number of the code as a plan does.
func NumberText(number *big.Float) Text {
	// The general way takes a thousand times as long, at the precision that Terraform's numbers have.
	if whole, accuracy := number.Int64(); accuracy == big.Exact && whole == int64(int32(whole)) && (whole != 0 || !number.Signbit()) && number.Prec() > 32 {
		return Text(strconv.FormatInt(whole, 10))
	}
	return Text(number.Text('f', -1))
}
