from nerx.cli.main import console_script

if __name__ == "__main__":
    raise SystemExit(console_script())
