"""What problems are about, and the steps that several skills share. The numbers are made up."""
